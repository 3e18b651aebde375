import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';
import { unzip } from '../support/unzip';
import { filesOf, gateOn } from './gate';

let app, agent, person;

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
  person = await app.addMember(agent.workspaceId, 'editor');
});
afterAll(() => app.stop());

const make = (flowId, format) => agent.call('export_file', { flowId, format });
const download = async ({ downloadUrl }) => buffer((await app.fetch(downloadUrl)).body);
const bytesOf = async ({ previewUrl }) => buffer((await app.fetch(previewUrl)).body);
const draw = async (seriesId, subject) =>
  (await agent.call('create_candidates', { seriesId, subject, count: 1, waitSeconds: 30 })).jobs[0]
    .image;
const MARA = { kind: 'character', name: 'Mara' };

async function expectWithdrawn({ exportId, downloadUrl }, what) {
  const refusal = { status: 404, message: `${what} in this export has been deleted since.` };
  expect(await agent.refusal('export_file', { exportId })).toMatchObject(refusal);
  expect((await (await app.fetch(downloadUrl)).json()).error).toMatchObject(refusal);
}

test('a deleted picture is in no export, new or old, and a receipt keeps its checksum', async () => {
  const flowId = await agent.newSeries();
  const image = await draw(flowId, MARA);
  const bytes = await bytesOf(image);
  await agent.call('edit_image', { instruction: 'A hat', image: image.uri });
  const earlier = [];
  for (const format of ['archive', 'images_zip', 'options_pdf'])
    earlier.push(await make(flowId, format));
  const bible = await make(flowId, 'bible_pdf');
  expect((await download(earlier[0])).includes(bytes)).toBe(true);

  await person.call('delete_picture', { uri: image.uri });
  for (const made of earlier) await expectWithdrawn(made, 'A picture');
  expect((await app.fetch(bible.downloadUrl)).status).toBe(200);
  expect((await download(await make(flowId, 'images_zip'))).includes(bytes)).toBe(false);
  const made = await make(flowId, 'archive');
  const archive = await download(made);
  expect([made.warnings, archive.includes(bytes), archive.includes(image.sha256)]).toEqual([
    [],
    false,
    true,
  ]);
  const contentBase64 = archive.toString('base64');
  const { contents } = await agent.call('import_file', { fileName: 'a.zip', contentBase64 });
  expect(contents).toMatchObject({ pictures: 1, receipts: 1 });
});

test("a deleted episode's frames and prompts are in no export, new or old", async () => {
  const seriesId = await agent.newSeries();
  const loose = (await agent.call('generate_image', { seriesId, prompt: 'The twist' })).image;
  const shots = [{ action: 'The twist' }, { action: 'Again the twist', frameUri: loose.uri }];
  const { episodeId, scenes } = await agent.call('save_episode', {
    seriesId,
    title: 'Cut',
    scenes: [{ shots }],
  });
  const shot = { kind: 'shot', id: scenes[0].shots[0].id };
  const [frame, shared] = [await draw(seriesId, shot), await draw(seriesId, shot)];
  const poster = await agent.call('generate_image', {
    seriesId,
    prompt: 'A poster',
    references: [frame.uri],
  });
  await agent.call('save_flow', { flowId: seriesId, styleImageUri: shared.uri });
  const earlier = [];
  for (const format of ['archive', 'images_zip', 'storyboard_pdf', 'shots_csv', 'otio'])
    earlier.push(await make(seriesId, format));

  await agent.call('save_episode', { seriesId, episodeId, removed: true });
  for (const made of earlier) await expectWithdrawn(made, 'An episode');
  const archive = await download(await make(seriesId, 'archive'));
  expect(archive.includes('twist')).toBe(false);
  expect(Object.keys(await unzip(archive)).filter((path) => path.endsWith('.png'))).toEqual(
    [shared, poster.image].map(({ uri }) => `pictures/${uri.slice(8)}.png`),
  );
  const zip = await download(await make(seriesId, 'images_zip'));
  expect(zip.includes(await bytesOf(loose))).toBe(false);
  expect((await person.refusal('delete_picture', { uri: loose.uri })).message).toContain(
    'the deleted episode "Cut"',
  );

  await agent.call('save_episode', { seriesId, episodeId, removed: false });
  expect((await download(await make(seriesId, 'archive'))).includes(await bytesOf(frame))).toBe(
    true,
  );
});

test('an export that was being written while its picture was erased leaves no file', async () => {
  const flowId = await agent.newSeries();
  const { uri } = await draw(flowId, MARA);
  const gate = gateOn(app, agent, uri);
  const { exportId } = await agent.call('export_file', {
    flowId,
    format: 'options_pdf',
    waitSeconds: 0,
  });
  await gate.reached();
  await person.call('erase_picture', { uri });
  await gate.open();
  expect((await agent.refusal('export_file', { exportId })).status).toBe(404);
  await app.studio.exporter.idle();
  expect(filesOf(app, agent, exportId)).toEqual([]);
});
