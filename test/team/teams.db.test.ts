import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { ADMIN } from '../support/api';
import { connectMcp } from '../support/mcp';
import { startStudio } from '../support/studio';

let app, openai, agent, workspaceId;
let people = 0;

beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio({ ...openai.env, FLOW_STUDIO_CONCURRENCY: '1' });
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});
beforeEach(async () => {
  openai.reset();
  agent = await app.admin.newWorkspace();
  ({ workspaceId } = agent);
});

async function invite(email = `person-${++people}@example.com`, by = app.admin) {
  const { inviteUrl, invitationId } = await by.call('invite_member', {
    workspaceId,
    email,
    role: 'editor',
  });
  return { email, invitationId, token: new URL(inviteUrl).searchParams.get('token') };
}

async function accept({ token }, password = ADMIN.password) {
  return (
    await app.fetch(`${app.url}/api/invitations`, {
      method: 'POST',
      body: JSON.stringify({ token, password }),
    })
  ).status;
}

describe('an invitation', () => {
  test('is stored hashed and works once, even for two who race', async () => {
    const invitation = await invite(' Mixed.Case@Example.com ');
    expect(JSON.stringify(await app.db.invitation.findMany())).not.toContain(invitation.token);
    expect(await app.host.auth.invitation(invitation.token)).toMatchObject({
      email: 'mixed.case@example.com',
      hasAccount: false,
    });
    expect(await accept(invitation, 'short')).toBe(400);

    expect((await Promise.all([accept(invitation), accept(invitation)])).sort()).toEqual([
      200, 404,
    ]);
    expect(
      (await (await app.signIn('mixed.case@example.com')).call('list_workspaces')).workspaces,
    ).toMatchObject([{ workspaceId, role: 'editor' }]);
  });

  test('dies when it expires, is withdrawn or replaced, or its maker goes', async () => {
    const owner = await app.addMember(workspaceId, 'owner');
    const [expired, withdrawn, replaced, orphaned] = [
      await invite(),
      await invite(),
      await invite(),
      await invite(undefined, owner),
    ];
    await app.db.invitation.update({
      where: { id: expired.invitationId },
      data: { expiresAt: new Date(Date.now() - 1) },
    });
    await app.admin.call('revoke_invitation', { invitationId: withdrawn.invitationId });
    await invite(replaced.email);
    await app.admin.call('remove_member', { workspaceId, userId: owner.userId });

    for (const invitation of [expired, withdrawn, replaced, orphaned])
      expect(await accept(invitation)).toBe(404);
  });

  test("for an existing account takes that account's password, and never sets one", async () => {
    const member = await app.addMember((await app.admin.newWorkspace()).workspaceId, 'viewer');
    const invitation = await invite(member.email);
    expect(await accept(invitation, 'a password of my choosing')).toBe(400);
    expect((await member.refusal('switch_workspace', { workspaceId })).code).toBe('not_found');

    expect(await accept(invitation)).toBe(200);
    await member.call('switch_workspace', { workspaceId });
    await member.newSeries();
    expect((await agent.call('list_flows')).flows).toHaveLength(1);
  });
});

test('a tab that still shows the earlier workspace cannot act on the new one', async () => {
  const person = await app.signIn();
  const [{ workspaceId: first }] = (await person.call('list_workspaces')).workspaces;
  await person.call('switch_workspace', { workspaceId });
  const init = {
    method: 'POST',
    headers: { ...person.headers, 'x-workspace-id': first },
    body: '{"name":"Lost"}',
  };
  expect((await (await app.fetch(`${app.url}/api/v1/save_flow`, init)).json()).error).toMatchObject(
    { code: 'forbidden', currentWorkspaceId: workspaceId },
  );
});

describe("a member's keys", () => {
  test('stay within the role, also when it is lowered later', async () => {
    const editor = await app.addMember(workspaceId, 'editor');
    expect((await editor.refusal('create_api_key', { name: 'Root', scopes: ['admin'] })).code).toBe(
      'forbidden',
    );
    const key = await editor.newKey(['read', 'write']);
    await key.newSeries();

    await app.admin.call('set_member_role', { workspaceId, userId: editor.userId, role: 'viewer' });

    expect((await key.refusal('save_flow', { name: 'No' })).code).toBe('forbidden');
    expect((await key.call('list_flows')).flows).toHaveLength(1);
    expect(
      (await editor.refusal('create_api_key', { name: 'Buyer', scopes: ['generate'] })).code,
    ).toBe('forbidden');
  });

  test("are theirs and an owner's to see and revoke, and an owner cannot revoke an admin key", async () => {
    const [editor, owner] = [
      await app.addMember(workspaceId, 'editor'),
      await app.addMember(workspaceId, 'owner'),
    ];
    const [{ keyId }, adminKey] = [
      await editor.newKey(['read']),
      await app.admin.newKey(['admin'], workspaceId),
    ];
    expect((await editor.call('list_api_keys')).keys).toMatchObject([{ keyId }]);
    expect((await editor.refusal('revoke_api_key', { keyId: agent.keyId })).code).toBe('not_found');
    expect((await owner.refusal('revoke_api_key', { keyId: adminKey.keyId })).code).toBe(
      'forbidden',
    );
    await owner.call('revoke_api_key', { keyId });
    expect((await editor.call('list_api_keys')).keys).toEqual([]);
  });
});

test("a removed member's cookie and keys stop at once, and their queued jobs return their holds", async () => {
  const [editor, owner] = [
    await app.addMember(workspaceId, 'editor'),
    await app.addMember(workspaceId, 'owner'),
  ];
  const key = await editor.newKey(['read', 'generate']);
  openai.hold();
  const blocker = await agent.call('generate_image', { prompt: 'In the way', waitSeconds: 0 });
  for (const client of [editor, key])
    await client.call('generate_image', { prompt: 'Queued', waitSeconds: 0 });

  expect(await owner.call('remove_member', { userId: editor.userId })).toMatchObject({
    cancelledJobs: 2,
  });

  for (const client of [editor, key])
    expect((await client.refusal('get_balance')).status).toBe(401);
  expect((await app.host.auth.signIn(editor.email, ADMIN.password)).outcome).toBe('removed');
  expect((await app.host.auth.signIn(editor.email, 'a wrong guess')).outcome).toBe('refused');
  openai.release();
  await agent.call('check_job', { job_id: blocker.jobId, waitSeconds: 60 });
  expect(await agent.wallet()).toEqual({ available: 97, held: 0, spent: 3 });

  await accept(await invite(editor.email));
  expect((await key.refusal('get_balance')).status).toBe(401);
});

test('the last administrator stays, even when two remove each other at once', async () => {
  const first = await app.signIn();
  const firstId = (await app.db.user.findUnique({ where: { email: ADMIN.email } })).id;
  const second = await app.addMember(workspaceId, 'owner');
  expect((await second.refusal('remove_member', { userId: firstId })).code).toBe('forbidden');
  expect(
    (await first.refusal('set_administrator', { userId: firstId, isAdministrator: false })).message,
  ).toContain('last administrator');

  await first.call('set_administrator', { userId: second.userId, isAdministrator: true });
  const adminKey = await second.newKey(['admin', 'read']);
  await Promise.all([
    first.attempt('set_administrator', { userId: second.userId, isAdministrator: false }),
    second.attempt('set_administrator', { userId: firstId, isAdministrator: false }),
  ]);
  expect(await app.db.user.count({ where: { isAdministrator: true } })).toBe(1);

  await app.db.$executeRaw`UPDATE "User" SET "isAdministrator" = (id = ${firstId})`;
  expect((await adminKey.refusal('create_workspace', { name: 'Mine' })).code).toBe('forbidden');
});

test('someone who stops being an administrator loses their keys in workspaces that are not theirs', async () => {
  const first = await app.signIn();
  const second = await app.addMember(workspaceId, 'editor');
  await first.call('set_administrator', { userId: second.userId, isAdministrator: true });
  const keys = [
    await second.newKey(['read']),
    await second.newKey(['read'], (await app.admin.newWorkspace()).workspaceId),
  ];

  await first.call('set_administrator', { userId: second.userId, isAdministrator: false });

  const revoked = async ({ keyId }) =>
    (await app.db.apiKey.findUnique({ where: { id: keyId } })).revokedAt !== null;
  expect([await revoked(keys[0]), await revoked(keys[1])]).toEqual([false, true]);
});

test('changing the password takes the current one, and ends the other sessions', async () => {
  const here = await app.addMember(workspaceId, 'viewer');
  const elsewhere = await app.signIn(here.email);
  const change = { currentPassword: ADMIN.password, newPassword: 'a new long password' };
  expect(
    (await here.refusal('change_password', { ...change, currentPassword: 'a guess' })).fields,
  ).toMatchObject([{ path: 'currentPassword' }]);

  await here.call('change_password', change);

  await here.call('get_balance');
  expect((await elsewhere.refusal('get_balance')).status).toBe(401);
  expect((await app.host.auth.signIn(here.email, ADMIN.password)).outcome).toBe('refused');
  expect((await app.host.auth.signIn(here.email, change.newPassword)).outcome).toBe('signed_in');
});

test('a key that is restricted to a series sees and spends against that series alone', async () => {
  const [seriesId, otherId] = [await agent.newSeries(), await agent.newSeries()];
  const { image: borrowed } = await agent.call('generate_image', {
    prompt: 'Elsewhere',
    seriesId: otherId,
  });
  const key = await app.admin.newKey(['read', 'write', 'generate'], workspaceId, { seriesId });
  await app.admin.call('set_budget', { flowId: otherId, period: 'day', limitCredits: 9 });

  const job = await key.call('generate_image', { prompt: 'No series named' });
  const { tasks } = await key.call('run_image_batch', {
    checkpointer: 'c',
    thread_id: 't',
    tasks: [{ task_id: 'a', prompt: 'Nor here' }],
  });

  expect([job.seriesId, tasks[0].job.seriesId]).toEqual([seriesId, seriesId]);
  expect((await key.call('list_flows')).flows).toMatchObject([{ flowId: seriesId }]);
  expect((await key.call('list_jobs')).jobs).toHaveLength(2);
  expect((await key.call('list_charges')).totalCredits).toBe(6);
  expect((await key.call('get_balance')).budgets).toEqual([]);
  await agent.call('save_flow', {
    flowId: seriesId,
    characters: [{ name: 'Mara', referenceImageUri: borrowed.uri }],
  });
  expect(
    (await key.call('edit_image', { image: borrowed.uri, instruction: 'Ours now' })).seriesId,
  ).toBe(seriesId);
  expect((await key.refusal('save_flow', { name: 'A way out' })).code).toBe('forbidden');
});

test('a key past its rate limit gets 429 with Retry-After at both doors, until its minute is over', async () => {
  const limited = await startStudio({ FLOW_STUDIO_RATE_LIMIT: '3' });
  onTestFinished(limited.stop);
  onTestFinished(() => void vi.useRealTimers());
  const [key, other] = [await limited.admin.newKey(['read']), await limited.admin.newKey(['read'])];
  const mcp = await connectMcp('legacy', limited.url, key.key, limited.fetch);
  vi.useFakeTimers({ toFake: ['Date'] });
  for (let n = 0; n < 3; n++) await key.call('get_balance');

  const response = await key.respond('get_balance');
  expect([response.status, response.headers.get('retry-after')]).toEqual([429, '60']);
  expect(await mcp.refusal('get_balance')).toMatchObject({
    code: 'rate_limited',
    retryAfterSeconds: 60,
  });
  await other.call('get_balance');

  vi.setSystemTime(Date.now() + 60_000);
  await limited.db.rateWindow.updateMany({ data: { endsAt: new Date(0) } });
  await key.call('get_balance');
});

test("a removed member's event stream says so, and ends", async () => {
  const { headers, userId } = await app.addMember(workspaceId, 'viewer');
  const stream = await app.fetch(`${app.url}/api/events`, { headers });
  await app.admin.call('remove_member', { workspaceId, userId });
  expect(await stream.text()).toMatch(/data: {"type":"members"}\n\n$/);
});
