import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, inject, onTestFinished, test, vi } from 'vitest';
import { MAX_OPEN_EXPORTS } from '@/lib/exports/queue/enqueue-export';
import { claimNextExport } from '@/lib/exports/queue/export-rows';
import { startStudio } from '../support/studio';
import { unzip } from '../support/unzip';
import { filesOf, gateOn } from './gate';

let app, agent, other;

beforeAll(async () => {
  app = await startStudio();
  [agent, other] = [await app.admin.newWorkspace(), await app.admin.newWorkspace()];
});
afterAll(() => app.stop());

const ask = (client, input) => client.call('export_file', { ...input, waitSeconds: 0 });
const statusOf = async ({ exportId }) =>
  (await app.db.export.findUniqueOrThrow({ where: { id: exportId } })).status;
const finish = (client, { exportId }) => client.call('export_file', { exportId });
const download = async ({ downloadUrl }) => buffer((await app.fetch(downloadUrl)).body);

/** A series whose one episode has two shots, each with a small frame of its own. */
async function newEpisode(client) {
  const flowId = await client.newSeries();
  const uris = [];
  for (const background of ['red', 'blue']) {
    const create = { width: 64, height: 64, channels: 3, background } as const;
    const contentBase64 = (await sharp({ create }).png().toBuffer()).toString('base64');
    const input = { fileName: 'a.png', contentBase64, seriesId: flowId };
    uris.push((await client.call('upload_image', input)).uri);
  }
  const shots = uris.map((frameUri) => ({ frameUri, dialogue: 'Mara: Before.' }));
  const saved = await client.call('save_episode', {
    seriesId: flowId,
    title: 'One',
    scenes: [{ shots }],
  });
  return { flowId, episodeId: saved.episodeId, scene: saved.scenes[0], uris };
}

/** An export that is running, and stands at its second frame until `open`. */
async function startHeld(client = agent) {
  const { flowId, uris } = await newEpisode(client);
  const gate = gateOn(app, client, uris[1]);
  const input = { flowId, format: 'images_zip' };
  const { exportId } = await ask(client, input);
  await gate.reached();
  return { exportId, input, open: gate.open };
}

/** Takes both of the process's places, and returns what frees them. */
async function fillLane() {
  const held = [await startHeld(), await startHeld()];
  return async () => {
    for (const { open } of held) await open();
    await app.studio.exporter.idle();
  };
}

test('a waiting export is of what was asked for, and holds no picture deleted since', async () => {
  const free = await fillLane();
  const { flowId, episodeId, scene, uris } = await newEpisode(agent);
  const subtitles = await ask(agent, { flowId, format: 'srt' });
  const frames = await ask(agent, { flowId, format: 'images_zip' });
  expect(subtitles).toMatchObject({ status: 'waiting', progress: 0 });
  const shots = scene.shots.map(({ id }) => ({ id, dialogue: 'Mara: After.', frameUri: '' }));
  await agent.call('save_episode', {
    seriesId: flowId,
    episodeId,
    scenes: [{ id: scene.id, shots }],
  });
  const person = await app.addMember(agent.workspaceId, 'editor');
  await person.call('delete_picture', { uri: uris[0] });
  const later = await ask(agent, { flowId, format: 'srt' });
  await free();

  expect(String(await download(await finish(agent, subtitles)))).toMatch(/Before[^]*Before/);
  expect(String(await download(await finish(agent, later)))).toMatch(/After[^]*After/);
  const { exportId } = frames;
  expect((await agent.refusal('export_file', { exportId })).message).toContain('deleted since');
  expect(filesOf(app, agent, exportId)).toEqual([]);
});

test('workspaces take turns, and a full queue refuses only its own workspace', async () => {
  const free = await fillLane();
  const queue = async (client) =>
    (await ask(client, { flowId: await client.newSeries(), format: 'bible_pdf' })).exportId;
  const ours = [];
  while (ours.length < MAX_OPEN_EXPORTS - 2) ours.push(await queue(agent));
  const oneMore = { flowId: await agent.newSeries(), format: 'bible_pdf', waitSeconds: 0 };
  expect(await agent.refusal('export_file', oneMore)).toMatchObject({
    status: 429,
    message: expect.stringContaining('already has 30 exports'),
  });
  const theirs = [await queue(other), await queue(other), await queue(other)];

  const order = [];
  while (order.length < 6) order.push((await claimNextExport(app.db, 'file')).id);
  // Two of ours are running already.
  expect(order).toEqual([theirs[0], theirs[1], ours[0], theirs[2], ours[1], ours[2]]);

  for (const exportId of ours) await agent.call('cancel_export', { exportId });
  for (const exportId of theirs) await other.call('cancel_export', { exportId });
  expect(await agent.call('export_file', oneMore)).toMatchObject({ status: 'waiting' });
  await free();
});

test('shows progress, and leaves nothing of an export that is cancelled while it runs', async () => {
  const held = await startHeld();
  const { exportId } = held;
  await expect
    .poll(() => ask(agent, { exportId }))
    .toMatchObject({ status: 'running', progress: 33 });
  expect(await agent.call('export_file', { exportId, cancel: true })).toMatchObject({
    status: 'cancelled',
  });
  await held.open();
  await app.studio.exporter.idle();
  expect(filesOf(app, agent, exportId)).toEqual([]);
  expect((await agent.refusal('export_file', { exportId })).message).toBe(
    'This export was cancelled.',
  );
  expect(await agent.call('export_file', held.input)).toMatchObject({ status: 'ready' });
  expect((await agent.refusal('export_file', { cancel: true })).message).toContain('exportId');
});

test("one of two who asked cannot stop the other's export, and only an owner stops a stranger's", async () => {
  const [viewer, editor, owner] = [
    await app.addMember(other.workspaceId, 'viewer'),
    await app.addMember(other.workspaceId, 'editor'),
    await app.addMember(other.workspaceId, 'owner'),
  ];
  const listOf = async (client) =>
    (await client.call('list_exports')).exports.map((one) => [
      one.exportId,
      one.status,
      one.isMine,
    ]);
  const shared = await startHeld(other);
  const { exportId } = shared;
  expect((await ask(viewer, shared.input)).exportId).toBe(exportId);
  expect(await listOf(viewer)).toEqual([[exportId, 'running', true]]);
  expect(await listOf(owner)).toEqual([[exportId, 'running', false]]);
  expect(await listOf(editor)).toEqual([]);
  expect((await editor.refusal('cancel_export', { exportId })).code).toBe('forbidden');
  expect(await other.call('cancel_export', { exportId })).toMatchObject({ status: 'running' });
  await shared.open();
  await expect.poll(() => listOf(viewer)).toEqual([[exportId, 'ready', true]]);
  await finish(viewer, shared);
  expect(await listOf(viewer)).toEqual([]);

  const second = await startHeld(other);
  await owner.call('cancel_export', { exportId: second.exportId });
  expect(await listOf(other)).toEqual([[second.exportId, 'cancelled', true]]);
  await second.open();
  await app.studio.exporter.idle();
});

test('two exports cannot count on the same room', async () => {
  const held = await startHeld();
  const { flowId } = await newEpisode(agent);
  const neededBytes = 2 ** 30;
  const second = await startHeld();
  const { exportId } = await ask(agent, { flowId, format: 'srt' });
  const free = vi.spyOn(app.studio.fileStore, 'freeBytes');
  onTestFinished(() => free.mockRestore());
  // Enough for this export alone, and not beside the first.
  await app.db.export.update({ where: { id: exportId }, data: { neededBytes } });
  free.mockReturnValue(256 * 2 ** 20 + neededBytes);
  await second.open();
  expect((await agent.refusal('export_file', { exportId })).message).toContain('no room');
  await held.open();
  await app.studio.exporter.idle();
});

/** An export as a process that died on it leaves it. */
async function abandoned(data) {
  const { flowId } = await newEpisode(agent);
  const wake = vi.spyOn(app.studio.exporter, 'wake').mockImplementation(() => {});
  const made = await ask(agent, { flowId, format: 'images_zip' });
  wake.mockRestore();
  await app.db.export.update({
    where: { id: made.exportId },
    data: { status: 'running', attempt: 1, aliveAt: new Date(0), ...data },
  });
  await app.studio.exporter.sweep();
  await app.studio.exporter.idle();
  return made;
}

test("makes a dead process's export again, but gives up the third time", async () => {
  const again = await abandoned({ interruptions: 1 });
  expect(Object.keys(await unzip(await download(await finish(agent, again))))).toHaveLength(2);
  expect(filesOf(app, agent, again.exportId)).toEqual([again.exportId]);

  for (const [data, message] of [
    [{ interruptions: 2 }, 'stopped 3 times'],
    [{ status: 'preparing' }, 'cut short'],
    [{ status: 'waiting', expiresAt: new Date(0) }, 'within a day'],
  ] as const) {
    const { exportId } = await abandoned(data);
    expect((await agent.refusal('export_file', { exportId })).message).toContain(message);
    expect(filesOf(app, agent, exportId)).toEqual([]);
  }

  const alive = await abandoned({ aliveAt: new Date() });
  expect(await statusOf(alive)).toBe('running');
  await agent.call('cancel_export', { exportId: alive.exportId });
});

test("the sweep takes exports' scratch folders, and nobody else's files", async () => {
  const scratch = join(app.storage.folder, 'scratch');
  for (const name of ['export_0123.1', 'notes'])
    mkdirSync(join(scratch, name), { recursive: true });
  await app.studio.exporter.sweep();
  expect(readdirSync(scratch)).toEqual(['notes']);
});

test('a process whose export another has taken over records nothing, and removes nothing', async () => {
  const held = await startHeld();
  const where = { id: held.exportId };
  await app.db.export.update({ where, data: { attempt: 2 } });
  await held.open();
  await app.studio.exporter.idle();
  expect(await statusOf(held)).toBe('running');
  expect(filesOf(app, agent, held.exportId)).toContain(`${held.exportId}.content`);
  await agent.call('cancel_export', { exportId: held.exportId });
});

test.runIf(inject('database') === 'postgres')(
  'a busy process wakes another, which also hears of a cancellation',
  async () => {
    const second = await startStudio({}, { storage: app.storage, dispatch: false });
    // Without its sweep, only a task can tell it of an export.
    const sweepTimer = vi
      .spyOn(globalThis, 'setInterval')
      .mockImplementationOnce(() => setTimeout(() => {}));
    const started = second.studio.exporter.start();
    sweepTimer.mockRestore();
    await started;
    const free = await fillLane();
    const third = await startHeld();
    const { exportId } = third;
    await agent.call('cancel_export', { exportId });
    await third.open();
    await second.studio.exporter.idle();
    expect(await statusOf(third)).toBe('cancelled');
    expect(filesOf(app, agent, exportId)).toEqual([]);
    await second.close();
    await free();
  },
);

test('a stop puts running exports back, and the next start makes them and those that waited', async () => {
  const held = [await startHeld(), await startHeld()];
  const waiting = await ask(agent, { flowId: (await newEpisode(agent)).flowId, format: 'srt' });
  const closed = app.close();
  for (const { open } of held) await open();
  await closed;

  app = await startStudio({}, { storage: app.storage });
  agent = { ...agent, ...app.clientFor(agent.key) };
  const where = { id: { in: held.map(({ exportId }) => exportId) } };
  expect(
    await app.db.export.count({
      where: { ...where, interruptions: 0, status: { in: ['waiting', 'ready'] } },
    }),
  ).toBe(2);
  await app.studio.exporter.start();
  for (const made of [...held, waiting])
    expect(await finish(agent, made)).toHaveProperty('downloadUrl');
});
