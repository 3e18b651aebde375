import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MAX_BODY_MS } from '@/lib/rules/limits';
import { listen } from '@/lib/server/listen';

test.each([
  ['an unfinished body', '/api/mcp', 'a', false, true],
  ['a refused upload', '/api/v1/uploads', 'a', true, true],
  ['an upload that is being read', '/api/v1/uploads?for=audio', 'a', false, false],
  ['a whole request that waits for its answer', '/api/mcp', 'ab', false, false],
])('after five minutes, %s', async (_name, path, body, isRefused, isCut) => {
  const listener = await listen('127.0.0.1', 0);
  listener.serve((_request, response) => isRefused && response.writeHead(401).end());
  const client = connect(listener.port, '127.0.0.1').on('error', () => {});
  onTestFinished(async () => {
    vi.useRealTimers();
    listener.server.closeAllConnections();
    client.destroy();
    await listener.close();
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  client.write(`POST ${path} HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n${body}`);
  const [{ socket }] = await once(listener.server, 'request');
  await new Promise(setImmediate);
  vi.advanceTimersByTime(MAX_BODY_MS);
  expect(socket.destroyed).toBe(isCut);
});
