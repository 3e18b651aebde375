import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import * as passwords from '@/lib/accounts/passwords';
import { resetPassword } from '@/lib/accounts/reset-password';
import { ADMIN } from '../support/api';
import { startStudio } from '../support/studio';

let app, first, agent, workspaceId;

beforeAll(async () => {
  app = await startStudio();
  first = await app.signIn();
});
afterAll(() => app.stop());
beforeEach(async () => {
  agent = await app.admin.newWorkspace();
  ({ workspaceId } = agent);
});

const newAddress = () => `${randomUUID()}@example.com`;
const setAdministrator = ({ userId }, isAdministrator) =>
  first.call('set_administrator', { userId, isAdministrator });

async function invite(email, by = app.admin) {
  const { inviteUrl } = await by.call('invite_member', { workspaceId, email, role: 'owner' });
  return new URL(inviteUrl).searchParams.get('token');
}

async function accept(token, password = ADMIN.password) {
  const body = JSON.stringify({ token, password });
  return (await app.fetch(`${app.url}/api/invitations`, { method: 'POST', body })).status;
}

describe('a password that is reset while it is being checked', () => {
  function resetDuringTheCheck(email) {
    vi.spyOn(passwords, 'verifyPassword').mockImplementationOnce(async () => {
      await resetPassword(app.db, email);
      return true;
    });
  }

  test('opens no session', async () => {
    const { email, userId } = await app.addMember(workspaceId, 'viewer');
    resetDuringTheCheck(email);
    expect(await app.host.auth.signIn(email, ADMIN.password)).toEqual({ outcome: 'refused' });
    expect(await app.db.session.count({ where: { userId } })).toBe(0);
  });

  test('sets no new one', async () => {
    const member = await app.addMember(workspaceId, 'viewer');
    resetDuringTheCheck(member.email);
    const change = { currentPassword: ADMIN.password, newPassword: ADMIN.password };
    expect((await member.refusal('change_password', change)).fields).toMatchObject([
      { path: 'currentPassword' },
    ]);
  });
});

test('an address that someone else took is free again once they are removed, and nothing of theirs comes with it', async () => {
  const email = newAddress();
  const elsewhere = (await app.admin.newWorkspace()).workspaceId;
  const impostor = await app.addMember(elsewhere, 'editor', email);
  const token = await invite(email);
  expect(await app.host.auth.invitation(token)).toMatchObject({ hasAccount: true });

  await app.admin.call('remove_member', { workspaceId: elsewhere, userId: impostor.userId });

  expect(await app.host.auth.invitation(token)).toMatchObject({ hasAccount: false });
  expect(await accept(token, 'a password of my own')).toBe(200);
  const { members } = await app.admin.call('list_members', { workspaceId });
  expect(members.find((one) => one.email === email).userId).not.toBe(impostor.userId);
  expect(await app.db.user.findUnique({ where: { id: impostor.userId } })).toMatchObject({
    name: 'The editor',
    passwordHash: null,
  });
});

test('an invitation that slipped in as its maker was demoted lets nobody in', async () => {
  const owner = await app.addMember(workspaceId, 'owner');
  const token = await invite(newAddress(), owner);
  await app.db.membership.updateMany({ where: { userId: owner.userId }, data: { role: 'editor' } });
  expect(await accept(token)).toBe(404);
});

describe('a former administrator', () => {
  test('loses their review links in workspaces that are not theirs', async () => {
    const second = await app.addMember((await app.admin.newWorkspace()).workspaceId, 'editor');
    await setAdministrator(second, true);
    await second.call('switch_workspace', { workspaceId });
    const flowId = await agent.newSeries();
    const scenes = [{ heading: 'INT. HALL', shots: [{ action: 'Mara waits.' }] }];
    const { episodeId } = await agent.call('save_episode', {
      seriesId: flowId,
      title: 'Pilot',
      scenes,
    });
    await second.call('create_review_link', { flowId, episodeId, title: 'Cut 1' });

    await setAdministrator(second, false);

    expect((await agent.call('list_review_links', { flowId })).links).toMatchObject([
      { status: 'revoked' },
    ]);
  });

  test('does not get back in by a call that began before', async () => {
    const second = await app.addMember(workspaceId, 'editor');
    await setAdministrator(second, true);
    const input = Buffer.from(JSON.stringify({ userId: second.userId, isAdministrator: true }));
    // With no read-ahead, it is pulled only after the caller has been authenticated.
    const body = new ReadableStream(
      {
        async pull(controller) {
          await setAdministrator(second, false);
          controller.enqueue(input);
          controller.close();
        },
      },
      { highWaterMark: 0 },
    );
    const init = { method: 'POST', headers: second.headers, body, duplex: 'half' };

    expect((await app.fetch(`${app.url}/api/v1/set_administrator`, init)).status).toBe(403);
    expect((await second.call('list_workspaces')).isAdministrator).toBe(false);
  });
});
