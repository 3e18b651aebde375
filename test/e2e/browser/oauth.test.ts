import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, it, onTestFinished } from 'vitest';
import { openClient } from '../../support/mcp';
import { button, field, sees, signIn, studioInBrowser } from './browser';
import { expectUsable } from './inspect';

const studio = studioInBrowser();

const INFO = { name: 'test-agent', version: '1.0.0' };

/** An official client that knows only the studio's address, and has been turned away once. */
async function startAgent(era, name, url = studio.server.url) {
  const callbacks = createServer((_request, response) => response.end('Back at the agent'));
  await once(callbacks.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void callbacks.close());
  const redirectUrl = `http://127.0.0.1:${callbacks.address().port}/callback`;
  const kept = {};
  const authProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: name,
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    invalidateCredentials: (what) => void delete kept[what],
    redirectToAuthorization: (address) => void (kept.address = address.href),
  };
  const isModern = era === 'modern';
  const Transport = isModern ? StreamableHTTPClientTransport : LegacyTransport;
  const newTransport = () => new Transport(new URL('/api/mcp', url), { authProvider });
  const newClient = () =>
    isModern
      ? new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
      : new LegacyClient(INFO);
  const first = newTransport();
  await expect(newClient().connect(first)).rejects.toThrow(/Unauthorized/i);

  async function comeBack(page) {
    await sees(page, 'Back at the agent');
    return new URL(page.url()).searchParams;
  }
  return {
    kept,
    host: new URL(redirectUrl).host,
    comeBack,
    async finish(page) {
      const answer = await comeBack(page);
      await first.finishAuth(isModern ? answer : answer.get('code'));
      return openClient(newTransport(), newClient());
    },
  };
}

it('connects an agent by its address, which spends to its budget, refreshes and is disconnected', async () => {
  const { newSeries, workspaceId } = await studio.server.admin.newWorkspace();
  const seriesId = await newSeries({ name: 'Harbour Lights' });
  const agent = await startAgent('modern', 'Storyboarder');
  const page = await studio.visit(agent.kept.address);
  await signIn(page);
  await sees(page, /Connect .Storyboarder.\?/);
  await sees(page, agent.host);
  expect((await page.reload()).headers()['x-frame-options']).toBe('DENY');
  await expectUsable(page, 'consent');

  const elsewhere = await studio.open('/agents');
  await sees(elsewhere, `${studio.server.url}/api/mcp`);
  await elsewhere.goto(page.url());
  await sees(elsewhere, 'This request is no longer open');

  await field(page, 'Workspace').selectOption(workspaceId);
  await field(page, 'What it may see').selectOption('Only Harbour Lights');
  await field(page, 'Limit in credits').fill('2');
  await button(page, 'Allow').click();
  const mcp = await agent.finish(page);
  const draw = { seriesId, name: 'Mara', context: 'Casting the lead of the series.' };
  for (let count = 0; count < 2; count++) await mcp.call('create_character_reference', draw);

  // As when its hour is over: the door answers 401, and the client refreshes by itself.
  const { refresh_token } = agent.kept.tokens;
  agent.kept.tokens = { ...agent.kept.tokens, access_token: 'expired' };
  expect(await mcp.refusal('create_character_reference', draw)).toMatchObject({
    status: 402,
    code: 'budget_exceeded',
  });
  expect(agent.kept.tokens.refresh_token).not.toBe(refresh_token);

  await page.request.post('/api/v1/switch_workspace', { data: { workspaceId } });
  await page.goto('/agents');
  await sees(page, '2 credits spent');
  await sees(page, '2 of 2 credits used today');
  await page.getByText('Recent calls').first().click();
  await sees(page, 'Error: budget exceeded');
  await expectUsable(page, 'connections');
  await button(page, 'Disconnect Storyboarder').click();
  await button(page, 'Disconnect').click();
  await sees(page, 'Disconnected.');
  await expect(mcp.call('get_balance')).rejects.toThrow(/Unauthorized/i);
  expect(agent.kept.tokens).toBeUndefined();
});

it('asks again for each agent, takes a refusal, and serves the older client as localhost', async () => {
  const page = await studio.open('/');
  const refused = await startAgent('legacy', '<img src=x onerror=alert(1)>');
  await page.goto(refused.kept.address);
  await sees(page, '<img src=x onerror=alert(1)>');
  await button(page, 'Refuse').click();
  expect((await refused.comeBack(page)).get('error')).toBe('access_denied');

  const agent = await startAgent('legacy', 'Reader', `http://localhost:${studio.server.port}`);
  await page.goto(agent.kept.address);
  await expect.poll(() => button(page, 'Allow').getAttribute('aria-disabled')).toBeNull();
  for (const name of [/^Write/, /^Generate/]) await page.getByRole('checkbox', { name }).click();
  await button(page, 'Allow').press('Enter');
  const mcp = await agent.finish(page);
  await mcp.call('list_flows');
  expect((await mcp.refusal('save_flow', { name: 'No' })).code).toBe('forbidden');
});
