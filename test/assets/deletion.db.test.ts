import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { collectPictures, sweepPictures } from '@/lib/assets/deletion/collect-pictures';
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
const isStored = (uri) => existsSync(join(app.studio.images.folder, agent.workspaceId, idOf(uri)));
const draw = async (seriesId) =>
  (await agent.call('create_character_reference', { seriesId, name: 'Mara' })).job;
const keep = (flowId, referenceImageUri) =>
  agent.call('save_flow', { flowId, characters: [{ name: 'Mara', referenceImageUri }] });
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
  await agent.call('restore_version', { flowId: copyId, version: version + 1 });
  expect((await person.call('get_picture_uses', { uri })).deleted).toBe(false);
});

test('only a picture that was deleted long ago, and that nothing names, is erased', async () => {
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
  vi.spyOn(app.studio.images, 'remove').mockRejectedValueOnce(new Error('The store is away.'));
  await expect(collectPictures(app.studio)).rejects.toThrow('away');
  await Promise.all([sweepPictures(app.studio).idle(), collectPictures(app.studio)]);

  expect(isStored(gone)).toBe(false);
  expect([recent, discarded, versioned, referenced, batched].filter(isStored)).toHaveLength(5);
  expect(readdirSync(join(app.storage.folder, 'thumbnails', agent.workspaceId))).toEqual([]);
  expect((await app.fetch(job.image.previewUrl)).status).toBe(404);
  expect((await person.refusal('undelete_picture', { uri: gone })).message).toMatch(/erased/);
  expect((await draw(flowId)).status).toBe('succeeded');
  expect(await numbers(flowId, 'all')).toEqual([6, 3]);

  const inspected = await agent.call('inspect_generation_job', { job_id: job.jobId });
  expect(inspected).toMatchObject({ job: { charged: true, imageDeleted: true }, actions: [] });
  expect(inspected.job.image).toBeUndefined();
  expect((await agent.call('list_charges', { workId: job.workId })).totalCredits).toBe(1);
  expect((await agent.call('run_image_batch', batch)).status).toBe('completed');
  expect((await app.admin.call('audit_ledger')).violations).toEqual([]);
});

test.runIf(onPostgres())('a use that is not yet committed saves the picture', async () => {
  const flowId = await agent.newSeries();
  const { uri } = (await draw(flowId)).image;
  await deleteDaysAgo(uri, 31);
  await app.db.$transaction(async (tx) => {
    const data = { workspaceId: agent.workspaceId, flowId, assetId: idOf(uri) };
    await tx.flowAsset.create({ data });
    await collectPictures(app.studio);
  });
  await collectPictures(app.studio);
  expect(isStored(uri)).toBe(true);
});
