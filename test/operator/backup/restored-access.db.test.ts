import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { restore } from '@/lib/cli/restore';
import { prepareNotices } from '@/lib/cli/start-notices';
import { takeBackup } from '@/lib/operator/backup/take-backup';
import { readSettings } from '@/lib/platform/settings';
import { runDataCommand } from '@/lib/server/data-commands';
import { ADMIN } from '../../support/api';
import { newStorage, scratchFolder } from '../../support/storage';
import { startStudio } from '../../support/studio';

const BOTH_WARNINGS = /revives any member, password or key.*spent after the backup is forgotten/s;

let file, agent, leaked, stays, left, leftKey, changed;

async function backUp({ studio }) {
  const path = join(scratchFolder(), 'studio.backup');
  await writeFile(path, takeBackup(studio));
  return path;
}

async function restored(path = file, options = {}) {
  const storage = await newStorage({ bare: true });
  const report = (await restore(readSettings(storage.env), path, options)).join('\n');
  const app = await startStudio({}, { storage });
  onTestFinished(app.stop);
  return {
    ...app,
    report,
    works: async (key) => !(await app.clientFor(key).attempt('get_balance')).error,
    signsIn: async ({ email }, password = ADMIN.password) =>
      (await app.host.auth.signIn(email, password, new Headers())).outcome === 'signed_in',
    confirm: (body) =>
      app.fetch(`${app.url}/api/restored`, { method: 'POST', body: JSON.stringify(body) }),
  };
}

async function printedToken({ studio }) {
  const printed = (await prepareNotices(studio)).join();
  expect(printed).toMatch(BOTH_WARNINGS);
  return /\/restored\?token=(\S+)/.exec(printed)[1];
}

beforeAll(async () => {
  const source = await startStudio();
  agent = await source.admin.newWorkspace();
  const { workspaceId } = agent;
  leaked = await source.admin.call('create_api_key', {
    workspaceId,
    name: 'Leaked',
    scopes: ['read'],
  });
  stays = await source.addMember(workspaceId, 'editor');
  changed = await source.addMember(workspaceId, 'viewer');
  left = await source.addMember(workspaceId, 'owner');
  await (
    await source.signIn()
  ).call('set_administrator', { userId: left.userId, isAdministrator: true });
  leftKey = await left.call('create_api_key', { name: 'Theirs', scopes: ['admin'] });
  file = await backUp(source);
  await source.stop();
});

test('nobody gets in until the printed link confirms it, and then only those who are kept', async () => {
  const app = await restored();
  expect(app.report).toMatch(BOTH_WARNINGS);
  expect(await app.admin.refusal('confirm_studio')).toMatchObject({
    status: 401,
    message: expect.stringContaining('suspended'),
  });
  expect([await app.signsIn(ADMIN), await app.signsIn(stays)]).toEqual([false, false]);

  const [retired, token] = [await printedToken(app), await printedToken(app)];
  expect(await app.host.auth.restoreState(retired)).toBe('wrong_token');
  expect((await app.confirm({ token: retired })).status).toBe(403);
  const { people, keys } = await app.host.auth.restoreState(token);
  expect([people.length, keys.length]).toEqual([4, 4]);

  const everyone = people.map(({ userId }) => userId);
  expect((await app.confirm({ token, removeUserIds: everyone })).status).toBe(403);
  expect((await app.confirm({ token, revokeKeyIds: [`${leaked.keyId}0`] })).status).toBe(400);
  expect(await app.works(agent.key)).toBe(false);

  const exceptions = {
    removeUserIds: [left.userId],
    clearPasswordUserIds: [changed.userId],
    revokeKeyIds: [leaked.keyId],
  };
  expect(await (await app.confirm({ token, ...exceptions })).json()).toEqual({
    reinstatedPeople: 3,
    reinstatedKeys: 2,
  });
  const outcomes = [];
  for (const person of [stays, changed, left]) outcomes.push(await app.signsIn(person));
  expect(outcomes).toEqual([true, false, false]);
  expect(await Promise.all([agent, leaked, leftKey].map(({ key }) => app.works(key)))).toEqual([
    true,
    false,
    false,
  ]);
  expect((await app.confirm({ token })).status).toBe(403);
  expect(await prepareNotices(app.studio)).toEqual([]);

  // A repeat is safe, but an exception that comes too late must not pass in silence.
  await app.admin.call('confirm_studio', exceptions);
  const late = await app.admin.refusal('confirm_studio', { removeUserIds: [stays.userId] });
  expect(late.message).toContain('No restore awaits');
});

test('reset-password lets an administrator in, who confirms the others', async () => {
  const app = await restored();
  const reset = ({ email }) => runDataCommand(app.studio, 'reset-password', { email });
  const ofEditor = await reset(stays);
  expect([ofEditor.access, await app.signsIn(stays, ofEditor.password)]).toEqual([
    'suspended',
    false,
  ]);

  const administrator = await app.signIn(ADMIN.email, (await reset(ADMIN)).password);
  await administrator.call('confirm_studio', { only: 'queue' });
  expect(await app.works(ADMIN.key)).toBe(false);
  const status = await administrator.call('get_studio_status');
  expect(status.restoredFrom).toEqual(expect.any(String));

  // Moving a studio confirms nothing.
  const moved = await restored(await backUp(app), { keepAccess: true });
  expect([await moved.works(agent.key), await printedToken(moved)]).toEqual([
    false,
    expect.any(String),
  ]);

  expect(await administrator.call('confirm_studio')).toMatchObject({
    reinstatedPeople: 3,
    reinstatedKeys: 4,
  });
  expect(await app.works(agent.key)).toBe(true);
  expect(await app.signsIn(stays, ofEditor.password)).toBe(true);
});
