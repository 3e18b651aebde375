import { encode } from 'next-auth/jwt';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ADMIN } from '../support/api';
import { startStudio } from '../support/studio';

let app;

beforeAll(async () => {
  app = await startStudio();
});
afterAll(() => app.stop());

async function signedIn(secret = app.host.auth.secret) {
  const { sessionId } = await app.host.auth.signIn(
    ` ${ADMIN.email.toUpperCase()} `,
    ADMIN.password,
  );
  const { name } = app.host.auth.cookie;
  return {
    sessionId,
    cookie: `${name}=${await encode({ token: { sub: sessionId }, secret, salt: name })}`,
  };
}

async function statusWith(headers) {
  const init = {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: '{}',
  };
  return (await app.fetch(`${app.url}/api/v1/get_balance`, init)).status;
}

describe('keys', () => {
  test('are stored hashed, like passwords', async () => {
    const agent = await app.admin.newKey(['read']);
    const stored = JSON.stringify([
      await app.db.apiKey.findMany(),
      await app.db.user.findMany(),
      await app.admin.call('list_api_keys'),
    ]);
    expect(stored).toContain(agent.keyId);
    for (const secret of [agent.key.slice(3), ADMIN.key.slice(3), ADMIN.password])
      expect(stored).not.toContain(secret);
  });

  test('stop working when revoked, and leave the list', async () => {
    const agent = await app.admin.newKey(['read']);
    await agent.call('get_balance');
    await app.admin.call('revoke_api_key', { keyId: agent.keyId });
    expect(await agent.refusal('get_balance')).toMatchObject({
      code: 'unauthenticated',
      status: 401,
    });
    expect(JSON.stringify(await app.admin.call('list_api_keys'))).not.toContain(agent.keyId);
  });

  test('that are wrong are not rescued by a good cookie', async () => {
    expect(
      await statusWith({ cookie: (await signedIn()).cookie, authorization: 'Bearer fs_wrong' }),
    ).toBe(401);
  });
});

describe('the session cookie', () => {
  test("works from the studio's own pages, until sign-out", async () => {
    const { cookie, sessionId } = await signedIn();
    const ownPage = { cookie, origin: app.url, 'sec-fetch-site': 'same-origin' };
    expect(await statusWith(ownPage)).toBe(200);
    await app.host.auth.signOut(sessionId);
    expect(await statusWith(ownPage)).toBe(401);
  });

  test.each([
    ['another site', { origin: 'https://elsewhere.test' }],
    ['another port', { origin: 'http://studio.test:8080' }],
    ['a sandboxed page', { origin: 'null' }],
    ['a sibling domain', { 'sec-fetch-site': 'same-site' }],
    ['a form', { 'content-type': 'text/plain' }],
  ])('is refused from %s', async (_from, headers) => {
    expect(await statusWith({ cookie: (await signedIn()).cookie, ...headers })).toBe(403);
  });

  test('is refused when another secret signed it, or when it has expired', async () => {
    expect(await statusWith({ cookie: (await signedIn('another secret')).cookie })).toBe(401);
    const { cookie, sessionId } = await signedIn();
    await app.db.session.update({
      where: { id: sessionId },
      data: { expiresAt: new Date(Date.now() - 1000) },
    });
    expect(await statusWith({ cookie })).toBe(401);
  });
});

describe('signing in', () => {
  const attempt = async (email, password) => (await app.host.auth.signIn(email, password)).outcome;

  test.each([ADMIN.email, 'nobody@example.com'])(
    'allows %s five guesses, even in parallel',
    async (email) => {
      const outcomes = await Promise.all(
        Array.from({ length: 9 }, (_, n) => attempt(email, `guess ${n}`)),
      );
      expect(outcomes.sort()).toEqual([...Array(5).fill('refused'), ...Array(4).fill('throttled')]);
      expect(await attempt(email, ADMIN.password)).toBe('throttled');
    },
  );

  test('works again after the pause, which a success ends', async () => {
    await app.db.signInThrottle.updateMany({
      data: { lastAttemptAt: new Date(Date.now() - 31_000) },
    });
    expect(await attempt(ADMIN.email, ADMIN.password)).toBe('signed_in');
    expect(await attempt(ADMIN.email, 'a slip')).toBe('refused');
  });
});
