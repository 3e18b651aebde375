import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { removeExpired } from '@/lib/oauth/connections';
import * as records from '@/lib/oauth/records';
import { groupOf, PER_MINUTE, STUDIO_FACTOR } from '@/lib/oauth/throttle';
import { settleRestore } from '@/lib/operator/backup/settle-restore';
import { UNSETTLED } from '@/lib/operator/backup/unfinished-restore';
import { pauseByHand } from '@/lib/providers/pauses';
import { startDocumentHost } from '../doubles/document-host';
import { connectMcp } from '../support/mcp';
import { startStudio } from '../support/studio';
import { ALL_SCOPES, CALLBACK, serveOAuth } from './oauth-studio';

const { MAX_WAITING_CLIENTS, recordOf } = records;

const PAST = new Date(0);
const REFUSED = { status: 400, error: 'invalid_grant' };

let app, oauth, second, agent, workspaceId, editor, viewer;

beforeAll(async () => {
  app = await startStudio();
  [oauth, second] = [await serveOAuth(app), await serveOAuth(app)];
  agent = await app.admin.newWorkspace();
  ({ workspaceId } = agent);
  editor = await app.addMember(workspaceId, 'editor');
  viewer = await app.addMember(workspaceId, 'viewer');
});
afterAll(async () => {
  await Promise.all([oauth.close(), second.close()]);
  await app.stop();
});

const connect = (allowance = {}, parameters = {}) =>
  oauth.connect(editor, { workspaceId, ...allowance }, parameters);
const begin = async (parameters?) =>
  oauth.authorize((await oauth.register()).client_id, parameters);
const listed = async ({ keyId }) =>
  (await editor.call('list_api_keys')).keys.find((key) => key.keyId === keyId);
const expire = (kind, id) =>
  app.db.oAuthRecord.updateMany({ where: recordOf(kind, id), data: { expiresAt: PAST } });

async function expectEnded(connection) {
  expect(await oauth.statusFor(connection.access_token)).toBe(401);
  expect(await oauth.refresh(connection)).toMatchObject(REFUSED);
  expect(await listed(connection)).toBeUndefined();
}

describe('discovery', () => {
  test("leads from the door's 401 to the endpoints, whatever host the caller claims", async () => {
    const challenge = async (headers) =>
      (await app.fetch(`${app.url}/api/mcp`, { method: 'POST', headers })).headers.get(
        'www-authenticate',
      );
    const path = '/.well-known/oauth-protected-resource';
    expect(await challenge({})).toBe(
      `Bearer realm="flow-studio", resource_metadata="${app.url}${path}/api/mcp", scope="read write generate"`,
    );
    expect(await challenge({ authorization: 'Bearer old' })).toContain('error="invalid_token"');
    expect(await challenge({ authorization: 'Basic cHJveHk=' })).not.toContain('error=');

    const headers = { 'x-forwarded-host': 'other.test', 'x-forwarded-proto': 'https' };
    for (const suffix of ['', '/api/mcp']) {
      expect(await (await oauth.send(path + suffix, { headers })).json()).toMatchObject({
        resource: `${app.url}/api/mcp`,
        authorization_servers: [app.url],
      });
      for (const name of ['oauth-authorization-server', 'openid-configuration']) {
        const response = await oauth.send(`/.well-known/${name}${suffix}`, { headers });
        expect(response.headers.get('access-control-allow-origin')).toBe('*');
        expect(await response.json()).toMatchObject({
          issuer: app.url,
          authorization_endpoint: `${app.url}/oauth/authorize`,
          token_endpoint: `${app.url}/oauth/token`,
          registration_endpoint: `${app.url}/oauth/register`,
          revocation_endpoint: `${app.url}/oauth/revoke`,
          scopes_supported: ALL_SCOPES,
          grant_types_supported: ['authorization_code', 'refresh_token'],
          code_challenge_methods_supported: ['S256'],
          token_endpoint_auth_methods_supported: expect.arrayContaining(['none']),
          client_id_metadata_document_supported: true,
        });
      }
    }
    expect(await (await oauth.send('/agents')).text()).toBe('app');
  });

  test('behind TLS, names https endpoints and sets Secure cookies', async () => {
    const proxied = await serveOAuth(app, 'https://studio.test');
    onTestFinished(proxied.close);
    const metadata = await (await proxied.send('/.well-known/oauth-authorization-server')).json();
    expect(metadata.token_endpoint).toBe('https://studio.test/oauth/token');
    const { response } = await proxied.authorize((await proxied.register()).client_id);
    expect(response.headers.getSetCookie()[0]).toMatch(/samesite=lax; secure; httponly/);
  });
});

describe('registration', () => {
  test.each([
    ['Claude', { redirect_uris: [CALLBACK], scope: 'claudeai', application_type: 'web' }],
    [
      'Claude Code',
      { redirect_uris: ['http://localhost/callback', 'http://127.0.0.1/callback'] },
      'http://localhost:51789/callback',
    ],
    [
      'ChatGPT',
      {
        redirect_uris: [
          'https://chatgpt.com/connector_platform_oauth_redirect',
          'https://chatgpt.com/connector/oauth/abc123',
        ],
      },
    ],
    [
      'Cursor',
      {
        redirect_uris: [
          'cursor://anysphere.cursor-mcp/oauth/callback',
          'https://www.cursor.com/agents/mcp/oauth/callback',
          'http://localhost:8787/callback',
        ],
      },
    ],
    [
      'VS Code',
      {
        redirect_uris: [
          'https://vscode.dev/redirect',
          'https://insiders.vscode.dev/redirect',
          'http://127.0.0.1:33418/',
        ],
        grant_types: ['authorization_code', 'urn:ietf:params:oauth:grant-type:device_code'],
      },
      'http://127.0.0.1:40001/',
    ],
  ])('takes the callbacks of %s', async (client_name, metadata, usedCallback?) => {
    const { status, client_id, redirect_uris } = await oauth.register({ client_name, ...metadata });
    expect({ status, redirect_uris }).toEqual({
      status: 201,
      redirect_uris: metadata.redirect_uris,
    });
    const request = await oauth.authorize(client_id, {
      redirect_uri: usedCallback ?? redirect_uris[0],
    });
    const tokens = await oauth.token(await request.allow(editor, { workspaceId }));
    expect(tokens).toMatchObject({
      scope: 'read write generate',
      refresh_token: expect.any(String),
    });
  });

  test.each([
    ['a script', ['javascript:alert(1)']],
    ['plain HTTP to another machine', ['http://other.test/callback']],
    ['a line break', ['https://other.test/\ncallback']],
    ['nothing', []],
    ['too many', Array(400).fill(CALLBACK)],
  ])('refuses callbacks that are %s', async (_what, redirect_uris) => {
    expect(await oauth.register({ redirect_uris })).toMatchObject({
      status: 400,
      error: expect.stringMatching(/^invalid_(redirect_uri|client_metadata)$/),
    });
  });

  test('makes one short line of a name', async () => {
    const client = await oauth.register({ client_name: `\u202eA\0\n<b>\ud800${'x'.repeat(500)}` });
    const request = await oauth.authorize(client.client_id, { state: '\0' });
    expect((await request.shownTo(editor)).clientName).toBe(`A <b> ${'x'.repeat(54)}`);
    await request.allow(editor, { workspaceId });
  });

  test('holds a client to its secret, and stores no secret, code or token in the clear', async () => {
    const { client_id, client_secret } = await oauth.register({
      token_endpoint_auth_method: undefined,
    });
    const exchange = await (await oauth.authorize(client_id)).allow(editor, { workspaceId });
    const as = (secret) => ({ authorization: `Basic ${btoa(`${client_id}:${secret}`)}` });
    const { payload } = await app.db.oAuthRecord.findFirst({
      where: recordOf('Client', client_id),
    });
    for (const headers of [{}, as('wrong'), as(JSON.parse(payload).client_secret)])
      expect((await oauth.token(exchange, headers)).error).toBe('invalid_client');
    const { access_token, refresh_token } = await second.token(exchange, as(client_secret));
    const stored = JSON.stringify(await app.db.oAuthRecord.findMany());
    for (const secret of [client_secret, exchange.code, access_token, refresh_token])
      expect(stored).not.toContain(secret.slice(0, 20));
  });

  test('drops the clients that have waited longest, and none that was allowed', async () => {
    const allowed = await connect();
    await app.db.oAuthRecord.createMany({
      data: Array.from({ length: MAX_WAITING_CLIENTS }, (_, index) => ({
        ...recordOf('Client', `waiting ${index}`),
        payload: '{}',
        expiresAt: new Date(Date.now() + 3_600_000 + index),
      })),
    });
    expect((await begin()).location).toMatch(/^\/connect\//);
    const waiting = { kind: 'Client', expiresAt: { not: null } };
    expect(await app.db.oAuthRecord.count({ where: waiting })).toBe(MAX_WAITING_CLIENTS);
    expect((await oauth.refresh(allowed)).status).toBe(200);
    await app.db.oAuthRecord.deleteMany({ where: { payload: '{}' } });
  });
});

/** Another process, in a minute whose calls of these kinds have all been made. */
async function exhausted(...counters) {
  const throttled = await serveOAuth(app);
  const window = {
    endsAt: new Date(Date.now() + 600_000),
    taken: STUDIO_FACTOR * PER_MINUTE.authorizations,
  };
  for (const keyId of counters)
    await app.db.rateWindow.upsert({
      where: { keyId },
      create: { keyId, ...window },
      update: window,
    });
  onTestFinished(() => Promise.all([throttled.close(), app.db.rateWindow.deleteMany()]));
  return throttled;
}

test('past its rate a caller gets a 429, and a throttled refresh token stays good', async () => {
  const [busy, quiet] = [await connect(), await connect()];
  const throttled = await exhausted(
    'registrations of anyone',
    'authorizations of anyone',
    `refreshes of ${busy.keyId}`,
  );
  expect(await throttled.register()).toMatchObject({
    status: 429,
    error: 'temporarily_unavailable',
  });
  expect((await throttled.send('/oauth/Register/', { method: 'POST' })).status).toBe(429);
  const { response } = await throttled.authorize(busy.client_id);
  expect([response.status, response.headers.get('retry-after')]).toEqual([429, '60']);
  expect((await throttled.refresh(busy)).status).toBe(429);
  expect((await throttled.refresh(quiet)).status).toBe(200);
  await app.db.rateWindow.deleteMany();
  expect((await oauth.refresh(busy)).status).toBe(200);
});

test('an address that has used up its rate does not hold back another behind the same proxy', async () => {
  const throttled = await exhausted(`registrations of ${groupOf('203.0.113.7')}`);
  const isRefused = async (forwarded) => {
    const init = { method: 'POST', headers: { 'x-forwarded-for': forwarded } };
    return (await throttled.send('/oauth/register', init)).status === 429;
  };
  expect(await isRefused('203.0.113.8, 203.0.113.7')).toBe(true);
  expect(await isRefused('203.0.113.8')).toBe(false);
});

describe('a client ID metadata document', () => {
  function publish(site, path, fields = {}) {
    return site.put(path, {
      client_id: site.url + path,
      client_name: 'Claude Code',
      redirect_uris: ['http://localhost/callback', CALLBACK],
      token_endpoint_auth_method: 'none',
      ...fields,
    });
  }

  test('stands in for a registration, also while strangers use up the fetches', async () => {
    const site = await startDocumentHost();
    site.passForPublic();
    const client_id = publish(site, '/client.json');
    const request = await oauth.authorize(client_id, {
      redirect_uri: 'http://localhost:51789/callback',
    });
    expect(await request.shownTo(editor)).toMatchObject({
      clientName: 'Claude Code',
      publisher: new URL(site.url).host,
    });
    const tokens = await oauth.token(await request.allow(editor, { workspaceId }));
    expect(await oauth.statusFor(tokens.access_token)).toBe(200);

    const throttled = await exhausted('metadata fetches of anyone');
    expect((await throttled.authorize(publish(site, '/stranger.json'))).location).toBeNull();
    expect((await throttled.refresh({ ...tokens, client_id })).status).toBe(200);
    expect(site.seen.paths).toEqual(['/client.json', '/client.json']);
  });

  test('is refused at a private address, and when it names another client', async () => {
    const site = await startDocumentHost();
    expect((await oauth.authorize(publish(site, '/private.json'))).response.status).toBe(400);
    expect(site.seen.connections).toBe(0);
    site.passForPublic();
    const borrowed = publish(site, '/borrowed.json', { client_id: `${site.url}/other.json` });
    expect((await oauth.authorize(borrowed)).response.status).toBe(400);
  });

  test('may name keys, and then each token request needs a fresh signature', async () => {
    const site = await startDocumentHost();
    site.passForPublic();
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    const client_id = publish(site, '/signed.json', {
      token_endpoint_auth_method: 'private_key_jwt',
      jwks_uri: site.put('/keys.json', { keys: [publicKey.export({ format: 'jwk' })] }),
    });
    function signed() {
      const exp = Math.floor(Date.now() / 1000) + 600;
      const claims = { iss: client_id, sub: client_id, aud: app.url, jti: randomUUID(), exp };
      const text = [{ alg: 'EdDSA' }, claims]
        .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
        .join('.');
      return {
        client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
        client_assertion: `${text}.${sign(null, Buffer.from(text), privateKey).toString('base64url')}`,
      };
    }
    const exchange = await (await oauth.authorize(client_id)).allow(editor, { workspaceId });
    expect((await oauth.token(exchange)).error).toBe('invalid_client');
    const assertion = signed();
    const tokens = { client_id, ...(await oauth.token({ ...exchange, ...assertion })) };
    expect((await oauth.refresh(tokens, assertion)).error).toBe('invalid_client');
    expect((await oauth.refresh(tokens, signed())).status).toBe(200);
  });
});

describe('a request', () => {
  test('needs PKCE with S256, and a resource of this studio', async () => {
    const noProof = { code_challenge: undefined, code_challenge_method: undefined };
    expect((await begin(noProof)).error).toBe('invalid_request');
    const confidential = await oauth.register({ token_endpoint_auth_method: 'client_secret_post' });
    expect((await oauth.authorize(confidential.client_id, noProof)).error).toBe('invalid_request');
    expect((await begin({ code_challenge_method: 'plain' })).error).toBe('invalid_request');
    expect((await begin({ resource: 'https://other.test/api/mcp' })).error).toBe('invalid_target');
  });

  test('is never answered at a callback that was not registered', async () => {
    for (const redirect_uri of ['https://other.test/', CALLBACK.replace('.ai', '.ai:8443')]) {
      const { response, location } = await begin({ redirect_uri });
      expect([response.status, location]).toEqual([400, null]);
      expect(await response.text()).toContain('an address that it has not registered');
    }
  });

  test('may leave out the resource, and ask for scopes that the studio does not have', async () => {
    const scope = 'openid offline_access admin';
    const tokens = await connect({}, { resource: undefined, scope, nonce: 'n', prompt: 'consent' });
    expect(tokens).toMatchObject({ scope: 'read write generate' });
    expect(tokens.id_token).toBeUndefined();
    expect(await oauth.statusFor((await oauth.refresh(tokens)).access_token)).toBe(200);
  });
});

describe('consent', () => {
  const codeOf = async (answer) => (await answer).error?.code;

  test("gives no more than the client asked for and the person's role holds", async () => {
    const request = await begin({ scope: 'read write' });
    const foreign = await app.admin.newWorkspace();
    const seriesId = await foreign.newSeries();
    expect((await request.shownTo(viewer)).workspaces).toMatchObject([
      { workspaceId, scopes: ['read'] },
    ]);
    const allow = (person, fields) =>
      codeOf(request.answer(person, { workspaceId, scopes: ['read'], ...fields }));
    expect(await allow(viewer, { scopes: ['write'] })).toBe('forbidden');
    expect(await allow(editor, { scopes: ['generate'] })).toBe('invalid_input');
    expect(await allow(editor, { workspaceId: foreign.workspaceId })).toBe('not_found');
    expect(await allow(editor, { seriesId })).toBe('not_found');
    const administrator = await app.signIn();
    expect(await allow(administrator, { scopes: ['admin'] })).toBe('invalid_input');
    expect(await allow(administrator, { workspaceId: 'ws_none' })).toBe('not_found');

    const tokens = await oauth.token(
      await request.allow(editor, { workspaceId, scopes: ['read'] }),
    );
    expect(tokens.scope).toBe('read');
    const mcp = await connectMcp('modern', app.url, tokens.access_token, app.fetch);
    expect(mcp.tools.map(({ name }) => name)).not.toContain('save_flow');
    expect((await mcp.refusal('save_flow', { name: 'No' })).code).toBe('forbidden');
  });

  test('takes a signed-in person, on our own page, in the browser that began', async () => {
    const [request, other] = [await begin(), await begin()];
    const allow = (headers) =>
      codeOf(request.answer(editor, { workspaceId, scopes: ['read'] }, headers));
    const otherCookie = other.response.headers.getSetCookie()[0].split(';')[0];
    expect(await allow({ cookie: editor.headers.cookie })).toBe('not_found');
    expect(await allow({ cookie: `${editor.headers.cookie}; ${otherCookie}` })).toBe('not_found');
    expect(await allow({ cookie: '' })).toBe('unauthenticated');
    expect(await allow({ authorization: `Bearer ${agent.key}` })).toBe('forbidden');
    expect(await allow({ origin: 'https://other.test' })).toBe('forbidden');
    expect(await allow({ 'content-type': 'text/plain' })).toBe('forbidden');
    expect(await allow({ 'x-user-id': viewer.userId })).toBe('forbidden');
    await expire('Interaction', request.location.split('/').at(-1));
    expect(await allow({})).toBe('not_found');
  });

  test('counts once, and a refusal reaches the client', async () => {
    const count = () => app.db.apiKey.count();
    const before = await count();
    const twice = await begin();
    const allowance = { workspaceId, scopes: ['read'] };
    const answers = await Promise.all([1, 2].map(() => twice.answer(editor, allowance)));
    expect(answers[0]).toEqual(answers[1]);
    expect((await twice.resume(answers[0].continueAt)).searchParams.has('code')).toBe(true);

    const refused = await begin();
    const callback = await refused.resume((await refused.answer(editor)).continueAt);
    expect(Object.fromEntries(callback.searchParams)).toMatchObject({
      error: 'access_denied',
      state: 'the state',
      iss: app.url,
    });
    expect(await count()).toBe(before + 1);
  });
});

describe('tokens', () => {
  test('a code needs its verifier and its client, and a replay ends the connection', async () => {
    const exchange = await (await begin()).allow(editor, { workspaceId });
    const { client_id } = await oauth.register();
    for (const wrong of [{ code_verifier: 'x'.repeat(43) }, { client_id }])
      expect(await oauth.token({ ...exchange, ...wrong })).toMatchObject(REFUSED);

    const connection = await connect();
    expect(await second.token(connection.exchange)).toMatchObject(REFUSED);
    await expectEnded(connection);
  });

  test('a refresh token rotates in any process, and its reuse ends the connection', async () => {
    const first = await connect();
    const next = { ...first, ...(await second.refresh(first)) };
    expect(next.refresh_token).not.toBe(first.refresh_token);
    expect(await oauth.statusFor(next.access_token)).toBe(200);
    expect(await oauth.refresh(first)).toMatchObject(REFUSED);
    await expectEnded(next);
  });

  /** A connection whose job stays queued until the test ends. */
  async function connectWithWork() {
    const connection = await connect();
    await pauseByHand(app.db, 'sketch');
    onTestFinished(() => app.db.providerPause.deleteMany());
    const order = { prompt: 'A lighthouse', waitSeconds: 0 };
    const job = await app.clientFor(connection.access_token).call('generate_image', order);
    return { ...connection, job };
  }

  test('a reuse voids every token, and leaves the queued work to finish', async () => {
    const first = await connectWithWork();
    const next = { ...first, ...(await oauth.refresh(first)) };
    expect(await second.refresh(first)).toMatchObject(REFUSED);
    expect(await oauth.statusFor(next.access_token)).toBe(401);
    expect(await oauth.refresh(next)).toMatchObject(REFUSED);

    await app.db.apiKey.update({ where: { id: first.keyId }, data: { createdAt: PAST } });
    await removeExpired(app.studio);
    const check = { job_id: first.job.jobId };
    expect((await agent.call('check_job', check)).status).toBe('queued');
    await app.admin.call('resume_provider', { provider: 'sketch' });
    expect((await agent.call('check_job', { ...check, waitSeconds: 20 })).status).toBe('succeeded');
    await removeExpired(app.studio);
    await expectEnded(next);
  });

  test('a refresh that is under way at a reuse leaves no token', async () => {
    const first = await connectWithWork();
    const next = { ...first, ...(await oauth.refresh(first)) };
    const { saveRecord } = records;
    const spy = vi.spyOn(records, 'saveRecord').mockImplementationOnce(async (...given) => {
      await second.refresh(first);
      return saveRecord(...given);
    });
    expect(await oauth.refresh(next).finally(() => spy.mockRestore())).toMatchObject(REFUSED);
    expect(await app.db.oAuthRecord.count({ where: { keyId: first.keyId } })).toBe(0);
    await editor.call('revoke_api_key', { keyId: first.keyId });
  });

  /** Two processes use the same thing, and both have found it unused before either goes on. */
  async function twiceAtOnce(use) {
    const { consumeRecord } = records;
    const waiting = [];
    const spy = vi.spyOn(records, 'consumeRecord').mockImplementation(async (...given) => {
      await new Promise((go) => waiting.push(go) === 2 && waiting.forEach((each) => each()));
      return consumeRecord(...given);
    });
    const answers = await Promise.all([oauth, second].map(use)).finally(() => spy.mockRestore());
    return answers.sort((a, b) => a.status - b.status);
  }

  test('a code that is used twice at once leaves no token that works', async () => {
    const exchange = await (await begin()).allow(editor, { workspaceId });
    const [first, other] = await twiceAtOnce((at) => at.token(exchange));
    expect(other).toMatchObject(REFUSED);
    expect(await oauth.statusFor(first.access_token)).toBe(401);
  });

  test('of two refreshes at once one is refused, and ends the connection if it tries again', async () => {
    const connection = await connect();
    const [served, refused] = await twiceAtOnce((at) => at.refresh(connection));
    expect(refused).toMatchObject({ status: 400, error: 'invalid_request' });
    expect(await oauth.statusFor(served.access_token)).toBe(200);
    expect(await oauth.refresh(connection)).toMatchObject(REFUSED);
    await expectEnded({ ...connection, ...served });
  });

  test('only a live access token for this audience opens the door', async () => {
    const connection = await connect();
    const resource = 'https://other.test/api/mcp';
    expect((await oauth.refresh(connection, { resource })).error).toBe('invalid_target');
    const elsewhere = await serveOAuth(app, 'http://other.test');
    onTestFinished(elsewhere.close);
    expect(await elsewhere.statusFor(connection.access_token)).toBe(401);
    expect(await oauth.statusFor(connection.refresh_token)).toBe(401);
    expect(await oauth.statusFor(connection.access_token)).toBe(200);
    await expire('AccessToken', connection.access_token);
    expect(await oauth.statusFor(connection.access_token)).toBe(401);
  });

  test('a refresh that repeats the scope first asked for gets what was allowed', async () => {
    let tokens = await connect({ scopes: ['read', 'write'] });
    expect((await oauth.refresh(tokens, { scope: 'generate' })).error).toBe('invalid_scope');
    for (const scope of ['read write generate offline_access', 'offline_access']) {
      tokens = { ...tokens, ...(await oauth.refresh(tokens, { scope })) };
      expect(tokens).toMatchObject({ status: 200, scope: 'read write' });
    }
  });

  test('a token that was asked for with fewer scopes has only those', async () => {
    const { access_token } = await oauth.refresh(await connect(), { scope: 'read' });
    const client = app.clientFor(access_token);
    await client.call('list_flows');
    expect((await client.refusal('save_flow', { name: 'No' })).code).toBe('forbidden');
  });

  test.each(['access_token', 'refresh_token'])(
    'its own client, and no other, ends a connection by revoking the %s',
    async (kind) => {
      const connection = await connect();
      await oauth.revoke((await oauth.register()).client_id, connection[kind]);
      expect(await oauth.statusFor(connection.access_token)).toBe(200);
      expect((await second.revoke(connection.client_id, connection[kind])).status).toBe(200);
      await expectEnded(connection);
    },
  );
});

describe('a connection', () => {
  test('keeps to its series and budget, shows its use, and is disconnected at once', async () => {
    const [seriesId] = [await agent.newSeries(), await agent.newSeries({ name: 'Another' })];
    const connection = await connect({ seriesId, budget: { period: 'day', limitCredits: 2 } });
    const mcp = await connectMcp('legacy', app.url, connection.access_token, app.fetch);
    expect((await mcp.call('list_flows')).flows).toMatchObject([{ flowId: seriesId }]);
    const draw = { seriesId, name: 'Mara', context: 'Casting Mara.' };
    const { job } = await mcp.call('create_character_reference', draw);
    await mcp.call('create_character_reference', draw);
    expect((await mcp.refusal('create_character_reference', draw)).code).toBe('budget_exceeded');
    await app.admin.call('refund_job', {
      job_id: job.jobId,
      reason: 'A test',
      requestId: randomUUID(),
    });
    for (let count = 0; count < 2; count++) await mcp.call('get_balance');

    const shown = await listed(connection);
    expect(shown).toMatchObject({ redirectUri: CALLBACK, spentCredits: 1, seriesId });
    expect(shown.name).toMatch(/^Claude( \d+)?$/);
    expect(shown.recentCalls).toMatchObject([
      { operation: 'get_balance' },
      { operation: 'get_balance' },
      { errorCode: 'budget_exceeded', context: 'Casting Mara.' },
      { operation: 'create_character_reference' },
      { operation: 'create_character_reference' },
    ]);
    await editor.call('revoke_api_key', { keyId: connection.keyId });
    await expectEnded(connection);
  });

  test('follows the role of whoever allowed it, and ends when they leave', async () => {
    const { userId, ...member } = await app.addMember(workspaceId, 'editor');
    const connection = await oauth.connect(member, { workspaceId });
    await app.admin.call('set_member_role', { workspaceId, userId, role: 'viewer' });
    const client = app.clientFor(connection.access_token);
    expect((await client.refusal('save_flow', { name: 'No' })).code).toBe('forbidden');
    await app.admin.call('remove_member', { workspaceId, userId });
    await expectEnded(connection);
  });

  test('is swept once no token is left for it', async () => {
    const [idle, resting] = [await connect(), await connect()];
    const unclaimed = await (await begin()).allow(editor, { workspaceId });
    const age = { where: { id: { in: [idle.keyId, resting.keyId] } }, data: { createdAt: PAST } };
    await app.db.apiKey.updateMany(age);
    await app.db.oAuthRecord.updateMany({
      where: { keyId: idle.keyId, kind: { not: 'Grant' } },
      data: { expiresAt: PAST },
    });
    await expire('AuthorizationCode', resting.exchange.code);
    await expire('AccessToken', resting.access_token);

    await removeExpired(app.studio);
    const kindsOf = async ({ keyId }) =>
      (await app.db.oAuthRecord.findMany({ where: { keyId } })).map(({ kind }) => kind).sort();
    expect([await kindsOf(idle), await kindsOf(resting)]).toEqual([[], ['Grant', 'RefreshToken']]);
    await expectEnded(idle);
    expect((await oauth.refresh(resting)).status).toBe(200);
    expect((await oauth.token(unclaimed)).status).toBe(200);
  });

  test('ends with a restore that keeps access, while keys and registrations stay', async () => {
    const connection = await connect({ budget: { period: 'day', limitCredits: 5 } });
    await app.db.$executeRawUnsafe(`CREATE TABLE ${UNSETTLED} ()`);
    await settleRestore(
      app.studio,
      { erasedIds: [] },
      { keepAccess: true, oldSecret: app.studio.secret },
    );
    editor = { ...editor, ...(await app.signIn(editor.email)) };
    await expectEnded(connection);
    const { keyId } = connection;
    expect(await app.db.budget.count({ where: { keyId, removedAt: null } })).toBe(0);
    expect(await oauth.statusFor(agent.key)).toBe(200);
    expect((await oauth.authorize(connection.client_id)).location).toMatch(/^\/connect\//);
  });
});
