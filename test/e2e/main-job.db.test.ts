import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sha256 } from '../doubles/pictures';
import { MARA } from '../support/api';
import { connectMcp, ERAS, openClient } from '../support/mcp';
import { freePort } from '../support/postgres-server.js';
import { COMMAND, runCommand, startServer } from './server';

let server;

beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

function connect(way, key) {
  if (way !== 'stdio') return connectMcp(way, server.url, key);
  const env = { FLOW_STUDIO_URL: server.url, FLOW_STUDIO_API_KEY: key };
  return openClient(
    new StdioClientTransport({ command: process.execPath, args: [COMMAND, 'mcp'], env }),
  );
}

test.each([...ERAS, 'stdio'])(
  'an agent makes a series, pays once, keeps the picture and meets a 402 (%s)',
  async (way) => {
    const mcp = await connect(way, (await server.admin.newWorkspace(1)).key);
    const { flowId } = await mcp.call('save_flow', { name: 'Harbour', characters: [MARA] });
    expect((await mcp.call('list_models')).models).toMatchObject([
      { id: 'sketch', priceCredits: 1 },
    ]);

    const order = { seriesId: flowId, name: 'Mara', requestId: 'mara-first' };
    const { referenceUri, previewUrl, job } = await mcp.call('create_character_reference', order);
    expect(sha256(Buffer.from(await (await fetch(previewUrl)).arrayBuffer()))).toBe(
      job.image.sha256,
    );
    expect((await mcp.call('create_character_reference', order)).referenceUri).toBe(referenceUri);

    await mcp.call('save_flow', {
      flowId,
      characters: [{ name: 'Mara', referenceImageUri: referenceUri }],
    });
    expect((await mcp.call('list_candidates', { seriesId: flowId })).candidates).toMatchObject([
      { number: 1, kept: true },
    ]);

    const error = await mcp.refusal('create_character_reference', {
      ...order,
      requestId: 'mara-second',
    });
    expect(error).toMatchObject({ status: 402, code: 'insufficient_credits', charged: false });
    expect(await mcp.call('get_balance')).toMatchObject({ available: 0, held: 0, spent: 1 });
  },
);

test('the bridge says what to do about a wrong key, and about a studio that is not running', async () => {
  async function answerWith(env) {
    const bridge = runCommand(['mcp'], env);
    bridge.child.stdin.end(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })}\n`);
    return (await bridge.ended).output;
  }
  expect(
    await answerWith({ FLOW_STUDIO_URL: server.url, FLOW_STUDIO_API_KEY: 'fs_wrong' }),
  ).toMatch(/"error".*make a new key/);
  const nobody = `http://127.0.0.1:${await freePort()}`;
  expect(await answerWith({ FLOW_STUDIO_URL: nobody, FLOW_STUDIO_API_KEY: 'fs_any' })).toMatch(
    /"error".*No studio answers/,
  );
});

test('the routes answer as the interface says', async () => {
  const status = async (path, init?) => (await fetch(server.url + path, init)).status;
  expect(await status('/api/health')).toBe(200);
  expect(await status('/api/v1/openapi.json')).toBe(200);
  expect(await status('/setup?token=any')).toBe(404);
  expect(
    await status('/api/auth/callback/credentials', { method: 'POST', body: 'x'.repeat(70_000) }),
  ).toBe(413);
  expect((await server.admin.refusal('no_such_operation')).code).toBe('not_found');
  expect((await server.admin.refusal('save_flow', { name: 'x'.repeat(41 * 2 ** 20) })).code).toBe(
    'too_large',
  );
});
