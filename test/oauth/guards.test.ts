import { describe, expect, test } from 'vitest';
import { destinationOf } from '@/components/team/agents/destination';
import { fetchPublic, MAX_DOCUMENT_BYTES } from '@/lib/oauth/fetch-public';
import { isOwnResource, resourceMetadata } from '@/lib/oauth/protected-resource';
import { startDocumentHost } from '../doubles/document-host';

const words = (text) => text.trim().split(/\s+/);

describe('fetching a document that a stranger names', () => {
  test.each(['localhost', '127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
    'opens no connection to %s',
    async (name) => {
      const site = await startDocumentHost();
      const address = site.put('/client.json', {}).replace('localhost', name);
      await expect(fetchPublic(address)).rejects.toThrow('is not a public address');
      expect(site.seen.connections).toBe(0);
    },
  );

  test('reads a public one, over HTTPS only, up to its limit and with no redirect', async () => {
    const site = await startDocumentHost();
    site.passForPublic();
    const address = site.put('/client.json', { client_name: 'Claude' });
    expect(await (await fetchPublic(address)).json()).toEqual({ client_name: 'Claude' });
    await expect(fetchPublic(address.replace('https', 'http'))).rejects.toThrow('Only https');
    const moved = site.put('/moved', (reply) => reply.writeHead(302, { location: address }).end());
    await expect(fetchPublic(moved)).rejects.toThrow('HTTP 302');
    const endless = site.put('/endless', (reply) =>
      reply.write(' '.repeat(MAX_DOCUMENT_BYTES + 1)),
    );
    await expect(fetchPublic(endless)).rejects.toThrow('over 32 KB');
    expect(site.seen.paths).toEqual(['/client.json', '/moved', '/endless']);
  });
});

test('a resource is the door or the studio, and this machine has two names', () => {
  const own = words(
    'https://studio.test/api/mcp HTTPS://Studio.test:443/api/mcp/ https://studio.test',
  );
  const foreign = words(`
    http://studio.test/api/mcp https://studio.test:8443/api/mcp https://studio.test/api/v1 nonsense
    https://studio.test.other.test/api/mcp https://studio.test@other.test/api/mcp https://localhost/api/mcp`);
  const accepted = [...own, ...foreign].filter((one) => isOwnResource('https://studio.test', one));
  expect(accepted).toEqual(own);

  const local = 'http://127.0.0.1:3000';
  expect(isOwnResource(local, 'http://localhost:3000/api/mcp')).toBe(true);
  expect(isOwnResource(local, 'http://localhost:3001/api/mcp')).toBe(false);
  expect(resourceMetadata(local, 'localhost:3000').resource).toBe('http://localhost:3000/api/mcp');
  expect(resourceMetadata(local, 'other.test').resource).toBe(`${local}/api/mcp`);
});

test.each([
  ['https://claude.ai/api/mcp/auth_callback', 'claude.ai', false],
  ['https://claude.ai@other.test/claude.ai', 'other.test', false],
  ['https://clаude.ai/', 'xn--clude-5ve.ai', false],
  ['http://localhost:8787/callback', 'localhost:8787', true],
  ['other://claude.ai/callback', 'other://claude.ai', true],
  ['com.example.app:/callback', 'com.example.app:', true],
])('the callback %s is shown as %s', (uri, host, isLocal) => {
  expect(destinationOf(uri)).toEqual({ host, isLocal });
});
