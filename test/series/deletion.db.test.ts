import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { collectPictures, sweepPictures } from '@/lib/assets/collect-pictures';
import { picture } from '../doubles/pictures';
import { onPostgres } from '../support/storage';
import { startStudio } from '../support/studio';

let app, agent, person;

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
  person = await app.addMember(agent.workspaceId, 'editor');
});
afterAll(() => app.stop());

const idOf = (uri) => uri.slice('asset://'.length);
const isStored = (uri) =>
  existsSync(join(app.studio.fileStore.folder, agent.workspaceId, idOf(uri)));
const draw = async (seriesId) =>
  (await agent.call('create_character_reference', { seriesId, name: 'Mara' })).job;
const keep = (flowId, referenceImageUri) =>
  agent.call('save_flow', { flowId, characters: [{ name: 'Mara', referenceImageUri }] });
const read = (uri, { key, headers = { authorization: `Bearer ${key}` } }) =>
  app.fetch(`${app.url}/api/images/${idOf(uri)}`, { headers });
const numbers = async (seriesId, show) =>
  (await agent.call('list_candidates', { seriesId, show })).candidates.map(({ number }) => number);

async function deleteDaysAgo(uri, days) {
  await person.call('delete_picture', { uri });
  const deletedAt = new Date(Date.now() - days * 86_400_000);
  await app.db.asset.update({ where: { id: idOf(uri) }, data: { deletedAt } });
}

test('deleting hides a picture in every series until it is undone, and spares one in use', async () => {
  const flowId = await agent.newSeries();
  const { uri, previewUrl } = (await draw(flowId)).image;
  const { flowId: copyId, version } = await agent.call('duplicate_flow', { flowId, name: 'Copy' });
  await keep(copyId, uri);
  expect((await person.refusal('delete_picture', { uri })).message).toMatch(/"Copy" uses it/);
  await keep(copyId, '');

  const uses = await person.call('delete_picture', { uri });
  expect(uses).toMatchObject({ deleted: true, versions: [{ flowId: copyId, current: false }] });
  expect(uses.candidates).toHaveLength(2);
  for (const seriesId of [flowId, copyId]) {
    for (const show of ['undiscarded', 'discarded', 'all'])
      expect(await numbers(seriesId, show)).toEqual([]);
    expect(await numbers(seriesId, 'deleted')).toEqual([1]);
  }
  const decisions = [{ uri, action: 'restore' }];
  expect((await agent.refusal('review_candidates', { seriesId: flowId, decisions })).status).toBe(
    404,
  );
  const asMember = await app.fetch(previewUrl.split('?')[0], { headers: person.headers });
  expect([(await app.fetch(previewUrl)).status, asMember.status]).toEqual([404, 200]);

  await person.call('undelete_picture', { uri });
  expect((await app.fetch(previewUrl)).status).toBe(200);
  expect(await numbers(flowId, 'discarded')).toEqual([1]);

  await person.call('delete_picture', { uri });
  await person.call('restore_version', { flowId: copyId, version: version + 1 });
  expect((await person.call('get_picture_uses', { uri })).deleted).toBe(false);
});

test('a picture is erased 30 days after its deletion, whatever names it', async () => {
  const flowId = await agent.newSeries();
  const job = await draw(flowId);
  const gone = job.image.uri;
  const [recent, discarded, versioned, referenced] = [
    (await draw(flowId)).image.uri,
    (await draw(flowId)).image.uri,
    (await draw(flowId)).image.uri,
    (await draw(flowId)).image.uri,
  ];
  const decisions = [{ uri: discarded, action: 'discard' }];
  await agent.call('review_candidates', { seriesId: flowId, decisions });
  await keep(flowId, versioned);
  await keep(flowId, '');
  await agent.call('generate_image', { prompt: 'Again', references: [referenced] });
  const batch = { checkpointer: 'c', thread_id: 't', tasks: [{ task_id: 'a', prompt: 'A gull' }] };
  const batched = (await agent.call('run_image_batch', batch)).tasks[0].job.image.uri;
  expect((await app.fetch(`${job.image.previewUrl}&w=160`)).status).toBe(200);

  for (const uri of [gone, versioned, referenced, batched]) await deleteDaysAgo(uri, 31);
  await deleteDaysAgo(recent, 29);
  const reuse = await agent.refusal('generate_image', { prompt: 'More', references: [gone] });
  expect(reuse.code).toBe('not_found');

  // A store that fails leaves the work to the next run.
  vi.spyOn(app.studio.fileStore, 'remove').mockRejectedValueOnce(new Error('The store is away.'));
  await expect(collectPictures(app.studio)).rejects.toThrow('away');
  await Promise.all([sweepPictures(app.studio).idle(), collectPictures(app.studio)]);

  const all = [gone, recent, discarded, versioned, referenced, batched];
  expect(all.filter(isStored)).toEqual([recent, discarded]);
  expect(readdirSync(join(app.storage.folder, 'thumbnails', agent.workspaceId))).toEqual([]);
  expect((await app.fetch(job.image.previewUrl)).status).toBe(404);
  expect((await person.refusal('undelete_picture', { uri: gone })).message).toMatch(/erased/);
  expect((await draw(flowId)).status).toBe('succeeded');
  expect(await numbers(flowId, 'all')).toEqual([6, 3]);

  const inspected = await agent.call('inspect_generation_job', { job_id: job.jobId });
  expect(inspected).toMatchObject({ job: { charged: true, imageDeleted: true }, actions: [] });
  expect(inspected.job.image).toBeUndefined();
  expect((await agent.call('list_charges', { workId: job.workId })).totalCredits).toBe(1);
  expect(await agent.call('run_image_batch', batch)).toMatchObject({
    status: 'completed',
    note: expect.stringMatching(/^0 of 1 .* deleted the picture of "a"/),
    tasks: [{ reused: true, job: { imageDeleted: true } }],
  });
  expect((await app.admin.call('audit_ledger')).violations).toEqual([]);
});

test('what an earlier release deleted stays for as long as something names it', async () => {
  const flowId = await agent.newSeries();
  const [named, unnamed] = [(await draw(flowId)).image.uri, (await draw(flowId)).image.uri];
  const { version } = await keep(flowId, named);
  await keep(flowId, '');
  await app.db.asset.updateMany({ where: { flowId }, data: { deletedAt: new Date(0) } });
  await collectPictures(app.studio);
  expect([named, unnamed].filter(isStored)).toEqual([named]);
  expect((await agent.call('restore_version', { flowId, version })).left).toEqual([]);
  expect((await read(named, agent)).status).toBe(200);
});

test('no key reads a deleted picture, uses it or brings it back', async () => {
  const flowId = await agent.newSeries();
  const { uri } = (await draw(flowId)).image;
  const { version } = await keep(flowId, uri);
  await keep(flowId, '');
  await person.call('delete_picture', { uri });

  const characters = [{ name: 'Mara', referenceImageUri: uri }];
  const refusals = [
    (await (await read(uri, agent)).json()).error,
    (await (await read(`${uri}?w=160`, agent)).json()).error,
    await agent.refusal('generate_image', { prompt: 'A copy', references: [uri] }),
    await agent.refusal('edit_image', { instruction: 'The same', image: uri }),
    await agent.refusal('save_flow', { flowId, characters }),
    await person.refusal('save_flow', { flowId, characters }),
    await agent.refusal('review_candidates', {
      seriesId: flowId,
      decisions: [{ uri, action: 'keep' }],
    }),
  ];
  for (const refusal of refusals)
    expect(refusal).toMatchObject({ status: 404, message: `The picture ${uri} was deleted.` });
  expect((await agent.refusal('erase_picture', { uri })).status).toBe(403);
  expect(await agent.call('restore_version', { flowId, version })).toMatchObject({
    changed: false,
    left: [{ name: 'Mara', field: 'referenceImageUri', reason: 'deleted' }],
  });
  expect((await person.call('get_picture_uses', { uri })).deleted).toBe(true);
});

test("a candidate's receipt marks the reference that was deleted", async () => {
  const seriesId = await agent.newSeries();
  const { uri } = (await draw(seriesId)).image;
  await agent.call('edit_image', { seriesId, instruction: 'In blue', image: uri });
  await person.call('delete_picture', { uri });
  const { candidates } = await agent.call('list_candidates', { seriesId, details: true });
  expect(candidates).toMatchObject([{ references: [{ uri, deleted: true }] }]);
});

test('erasing at once leaves no copy, and keeps the checksum', async () => {
  const seriesId = await agent.newSeries();
  const { uploadId } = await agent.upload(await picture('private'));
  const subject = { kind: 'character', name: 'Mara' };
  const upload = { fileName: 'a.png', uploadId, seriesId, subject };
  const { uri, sha256, previewUrl } = await agent.call('upload_image', upload);
  await app.fetch(`${previewUrl}&w=320`);
  const { exportId } = await agent.call('export_file', { flowId: seriesId, format: 'images_zip' });
  const copies = () =>
    ['images', 'thumbnails']
      .flatMap((folder) => readdirSync(join(app.storage.folder, folder, agent.workspaceId)))
      .filter((name) => [idOf(uri), uploadId, exportId].some((id) => name.startsWith(id)));
  expect(copies()).toHaveLength(4);

  await keep(seriesId, uri);
  expect((await person.refusal('erase_picture', { uri })).message).toContain('uses it');
  await keep(seriesId, '');
  expect(await person.call('erase_picture', { uri })).toEqual({ uri, sha256, erased: true });
  expect(await person.call('erase_picture', { uri })).toEqual({ uri, sha256, erased: true });
  expect(copies()).toEqual([]);
  expect((await read(uri, person)).status).toBe(404);
  expect((await app.admin.call('audit_ledger')).violations).toEqual([]);
});

test('an earlier version comes back without its erased pictures, and history names them', async () => {
  const flowId = await agent.newSeries();
  const [gone, other] = [(await draw(flowId)).image.uri, (await draw(flowId)).image.uri];
  const mara = (fields) =>
    agent.call('save_flow', { flowId, characters: [{ name: 'Mara', ...fields }] });
  const { version } = await mara({
    referenceImageUri: gone,
    sourceImageUris: [gone, other],
    aliases: ['M'],
  });
  await mara({ referenceImageUri: other, sourceImageUris: [], aliases: [] });
  const scenes = [{ shots: [{ action: 'Rain.', frameUri: gone }] }];
  const episode = await agent.call('save_episode', { seriesId: flowId, title: 'One', scenes });
  const { episodeId } = episode;
  const remove = [episode.scenes[0].shots[0].id];
  await agent.call('save_episode', { seriesId: flowId, episodeId, remove });
  await person.call('erase_picture', { uri: gone });

  const [newest] = (await agent.call('list_versions', { flowId })).versions;
  expect(newest.differences[0].fields.map(({ deletedUris }) => deletedUris)).toEqual([
    undefined,
    [gone],
    [gone],
  ]);
  const { left } = await person.call('restore_version', { flowId, version });
  expect(left.map(({ field, reason }) => `${field} ${reason}`).sort()).toEqual([
    'referenceImageUri deleted',
    'sourceImageUris deleted',
  ]);
  expect((await agent.call('get_flow', { flowId })).characters).toMatchObject([
    { aliases: ['M'], referenceImageUri: other, sourceImageUris: [other] },
  ]);
  expect(await person.call('restore_version', { flowId, episodeId, undoVersion: 2 })).toMatchObject(
    {
      changed: true,
      left: [{ kind: 'shot', field: 'frameUri', reason: 'deleted' }],
    },
  );
});

test('a picture outlasts the open job that needs it, and no longer', async () => {
  const { uri } = (await agent.call('generate_image', { prompt: 'A gull' })).image;
  await app.admin.call('pause_provider', { provider: 'sketch' });
  const { jobId } = await agent.call('edit_image', {
    instruction: 'Red',
    image: uri,
    waitSeconds: 0,
  });
  expect((await person.call('get_picture_uses', { uri })).openJobs).toBe(1);
  expect((await person.call('erase_picture', { uri })).erased).toBe(false);
  await collectPictures(app.studio);
  expect([isStored(uri), (await read(uri, agent)).status]).toEqual([true, 404]);

  await app.admin.call('resume_provider', { provider: 'sketch' });
  await expect.poll(() => app.statusOf(jobId)).toBe('succeeded');
  await collectPictures(app.studio);
  expect(isStored(uri)).toBe(false);
  expect((await app.admin.call('audit_ledger')).violations).toEqual([]);
});

test('a picture that is erased while its batch is read is not called damaged', async () => {
  const batch = { checkpointer: 'c', thread_id: 'race', tasks: [{ task_id: 'a', prompt: 'Fog' }] };
  const { uri } = (await agent.call('run_image_batch', batch)).tasks[0].job.image;
  vi.spyOn(app.studio.fileStore, 'get').mockImplementationOnce(async () => {
    await person.call('erase_picture', { uri });
    return null;
  });
  const { status, tasks } = await agent.call('run_image_batch', batch);
  expect([status, tasks[0].error, tasks[0].job.imageDeleted]).toEqual([
    'completed',
    undefined,
    true,
  ]);
});

describe.runIf(onPostgres())('a delete that races', () => {
  /** Starts `use`, and lets the delete in while the use waits to write to `table`. */
  async function race(table, use, uri) {
    const waiting = async () =>
      (
        await app.db
          .$queryRaw`SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
      ).length;
    const answers = await app.db.$transaction(async (tx) => {
      await tx.$executeRawUnsafe(`LOCK TABLE "${table}" IN SHARE MODE`);
      const used = use();
      await expect.poll(waiting).toBe(1);
      let isDone = false;
      const erased = person.attempt('erase_picture', { uri }).finally(() => (isDone = true));
      await expect.poll(async () => isDone || (await waiting()) > 1).toBe(true);
      return [used, erased];
    });
    return Promise.all(answers);
  }

  test('a keep loses to it', async () => {
    const flowId = await agent.newSeries();
    const { uri } = (await agent.call('generate_image', { prompt: 'A tern' })).image;
    const [, erased] = await race('FlowVersion', () => keep(flowId, uri), uri);
    expect([erased.error?.code, isStored(uri)]).toEqual(['invalid_input', true]);
  });

  test('a purchase leaves it its reference', async () => {
    const { uri } = (await agent.call('generate_image', { prompt: 'A skua' })).image;
    const buy = () => agent.call('generate_image', { prompt: 'Two', references: [uri] });
    const [job] = await race('JobReference', buy, uri);
    expect(job.status).toBe('succeeded');
  });
});

test("a picture's uses name a deleted episode by its newest title", async () => {
  const seriesId = await agent.newSeries();
  const contentBase64 = (await picture('frame')).toString('base64');
  const { uri } = await agent.call('upload_image', { fileName: 'a.png', contentBase64, seriesId });
  const scenes = [{ shots: [{ frameUri: uri }] }];
  const { episodeId } = await agent.call('save_episode', { seriesId, scenes });
  for (const title of ['Before', 'After'])
    await agent.call('save_episode', { seriesId, episodeId, title, removed: true });
  const { versions } = await person.call('get_picture_uses', { uri });
  expect(versions).toMatchObject([{ deletedEpisode: 'After' }]);
});
