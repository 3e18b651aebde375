import { afterAll, beforeAll, expect, test } from 'vitest';
import { ADMIN } from '../support/api';
import { startStudio } from '../support/studio';

const ISSUER = 'https://login.example.com';

let app, workspaceId;

beforeAll(async () => {
  app = await startStudio({ OIDC_ISSUER: ISSUER, OIDC_CLIENT_ID: 'id', OIDC_CLIENT_SECRET: 's' });
  ({ workspaceId } = await app.admin.newWorkspace(0));
});
afterAll(() => app.stop());

const arrive = (email, claims = {}) =>
  app.host.auth.oidc.signIn({ sub: `sub-${email}`, email, email_verified: true, ...claims });
const invite = (email, where = workspaceId) =>
  app.admin.call('invite_member', { workspaceId: where, email, role: 'viewer' });
const accountOf = (email) =>
  app.db.user.findUnique({ where: { email }, include: { memberships: true } });

test('every live invitation is redeemed, and the newest workspace opens', async () => {
  const email = 'twice@example.com';
  const second = await app.admin.newWorkspace(0);
  await invite(email);
  await invite(email, second.workspaceId);
  const { sessionId } = await arrive('Twice@Example.com', { sub: '7', name: ' ' });

  expect(await accountOf(email)).toMatchObject({
    name: 'twice',
    passwordHash: null,
    oidcSubject: `${ISSUER} 7`,
    memberships: [{ role: 'viewer' }, { role: 'viewer' }],
  });
  expect(await app.db.invitation.count({ where: { email } })).toBe(0);
  const session = await app.db.session.findUnique({ where: { id: sessionId } });
  expect(session.workspaceId).toBe(second.workspaceId);
});

test.each([false, 'false', undefined])('email_verified: %s gets no account', async (claim) => {
  const email = 'unverified@example.com';
  await invite(email);
  expect(await arrive(email, { email_verified: claim })).toEqual({ refusal: 'unverified' });
  expect(await accountOf(email)).toBeNull();
});

test('an expired invitation and an ended membership let nobody in', async () => {
  const email = 'late@example.com';
  await invite(email);
  await app.db.invitation.updateMany({ where: { email }, data: { expiresAt: new Date(0) } });
  expect(await arrive(email)).toEqual({ refusal: 'uninvited' });
  expect(await accountOf(email)).toBeNull();

  await invite(email);
  await arrive(email);
  await app.admin.call('remove_member', { workspaceId, userId: (await accountOf(email)).id });
  expect(await arrive(email)).toEqual({ refusal: 'uninvited' });
});

test('an address stays with its first subject, and a subject with its address', async () => {
  await invite('raced@example.com');
  const results = await Promise.all(['a', 'b'].map((sub) => arrive('raced@example.com', { sub })));
  expect(results.map(({ refusal }) => refusal).sort()).toEqual(['other_identity', undefined]);

  await invite('renamed@example.com');
  const sub = results[0].refusal ? 'b' : 'a';
  expect(await arrive('renamed@example.com', { sub })).toEqual({ refusal: 'other_identity' });
  expect(await accountOf('renamed@example.com')).toBeNull();
});

test("a member's first sign-in ends the password and its sessions, and later ones end nothing", async () => {
  const member = await app.addMember(workspaceId, 'editor');
  const { sessionId } = await arrive(member.email);
  expect((await member.refusal('get_balance')).code).toBe('unauthenticated');
  expect(await app.host.auth.signIn(member.email, ADMIN.password)).toEqual({ outcome: 'refused' });

  await arrive(member.email);
  expect(await app.db.session.count({ where: { id: sessionId } })).toBe(1);
});

test('an administrator keeps the password and its sessions', async () => {
  const before = await app.signIn();
  expect(await arrive(ADMIN.email)).toHaveProperty('sessionId');
  await before.call('get_balance');
  expect((await accountOf(ADMIN.email)).passwordHash).not.toBeNull();
});
