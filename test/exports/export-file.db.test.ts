import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { picture, sha256 } from '../doubles/pictures';
import { startStudio } from '../support/studio';
import { unzip } from '../support/unzip';

let app, agent, flowId, images;

async function upload(name, seed) {
  const contentBase64 = (await picture(seed)).toString('base64');
  const subject = { kind: 'character', name };
  return agent.call('upload_image', {
    fileName: 'a.png',
    contentBase64,
    seriesId: flowId,
    subject,
  });
}
const review = (action, { uri }) =>
  agent.call('review_candidates', { seriesId: flowId, decisions: [{ uri, action }] });
const make = (format, input = {}) => agent.call('export_file', { flowId, format, ...input });
const download = async ({ downloadUrl }) => buffer((await app.fetch(downloadUrl)).body);
const picturesIn = async (made) =>
  (await download(made)).toString('latin1').split('/Subtype /Image').length - 1;

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
  flowId = await agent.newSeries({
    name: '港 "Lights"/2',
    characters: [
      { name: '../美咲', visualDescription: '这是什么地方？ 안녕 😆 ሰላ' },
      { name: '美咲' },
    ],
  });
  images = [
    await upload('../美咲', 'a'),
    await upload('美咲', 'b'),
    await upload('美咲', 'c'),
    await upload('美咲', 'd'),
  ];
  await review('keep', images[0]);
  await review('discard', images[3]);
});
afterAll(() => app.stop());

test('zips the originals under names that neither collide nor climb', async () => {
  const made = await make('images_zip');
  const files = await unzip(await download(made));
  expect(Object.entries(files).map(([path, bytes]) => [path, sha256(bytes)])).toEqual([
    ['Characters/美咲/美咲.png', images[0].sha256],
    ['Characters/美咲/Options/美咲 - option 1.png', images[0].sha256],
    ['Characters/美咲 (2)/Options/美咲 - option 1.png', images[1].sha256],
    ['Characters/美咲 (2)/Options/美咲 - option 2.png', images[2].sha256],
  ]);
  expect(made).toMatchObject({ fileName: '港 Lights 2 - pictures.zip', warnings: [] });
  expect((await app.fetch(made.downloadUrl)).headers.get('content-disposition')).toContain(
    encodeURIComponent(made.fileName),
  );
});

test('names the letters that the bible cannot draw', async () => {
  const made = await make('bible_pdf');
  expect(made.warnings).toEqual([expect.stringMatching(/: ሰ ላ$/)]);
  expect((await download(made)).toString('latin1')).toMatch(/^%PDF-[^]*%%EOF\n$/);
});

test('shortlists the starred options, or else all that are not discarded', async () => {
  expect(await picturesIn(await make('options_pdf'))).toBe(3);
  await review('star', images[2]);
  expect(await picturesIn(await make('options_pdf'))).toBe(1);
});

test('gives an id to ask again with, a link for 15 minutes, and then removes the file', async () => {
  const { exportId, downloadUrl: early } = await make('archive', { waitSeconds: 0 });
  expect(early).toBeUndefined();
  const { downloadUrl } = await agent.call('export_file', { exportId });
  expect((await app.fetch(downloadUrl.replace('expires=', 'expires=9'))).status).toBe(403);
  try {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 14 * 60_000 });
    expect((await app.fetch(downloadUrl)).status).toBe(200);
    vi.setSystemTime(Date.now() + 61_000);
    expect((await app.fetch(downloadUrl)).status).toBe(403);
    vi.setSystemTime(Date.now() + 3600_000);
    await app.studio.exporter.sweep();
  } finally {
    vi.useRealTimers();
  }
  expect(
    await app.studio.fileStore.get({ workspaceId: agent.workspaceId, id: exportId }),
  ).toBeNull();
  expect((await agent.refusal('export_file', { exportId })).code).toBe('not_found');
});

test('says when an export cannot be stored', async () => {
  const put = vi.spyOn(app.studio.fileStore, 'put').mockRejectedValueOnce(new Error('ENOSPC'));
  const input = { flowId: await agent.newSeries(), format: 'bible_pdf' };
  expect((await agent.refusal('export_file', input)).message).toContain('cut short');
  put.mockRestore();
  expect(await agent.call('export_file', input)).toHaveProperty('downloadUrl');
});

test('refuses a format that it lacks, and a series with nothing to show', async () => {
  expect((await agent.refusal('export_file', { flowId, format: 'gif' })).code).toBe(
    'invalid_input',
  );
  const empty = { flowId: await agent.newSeries(), format: 'options_pdf' };
  expect((await agent.refusal('export_file', empty)).message).toContain('no candidates');
});

test('stores an export once, however often and by whomever it is asked for', async () => {
  const viewer = await app.addMember(agent.workspaceId, 'viewer');
  await agent.call('save_flow', { flowId, visualStyle: 'Ink' });
  const stored = () => readdirSync(join(app.studio.fileStore.folder, agent.workspaceId));
  const before = stored();
  const ask = (client) => client.call('export_file', { flowId, format: 'bible_pdf' });
  const all = await Promise.all(Array.from({ length: 15 }, () => ask(agent)));
  for (let count = 0; count < 15; count++) all.push(await ask(viewer));
  const [{ exportId }] = all;
  expect(new Set(all.map((made) => made.exportId))).toEqual(new Set([exportId]));
  await app.studio.exporter.idle();
  expect(stored().filter((name) => !before.includes(name))).toEqual([exportId]);

  await app.studio.fileStore.remove({ workspaceId: agent.workspaceId, id: exportId });
  const remade = await ask(agent);
  expect(String(await download(remade))).toMatch(/^%PDF/);
  await agent.call('save_flow', { flowId, visualStyle: 'Chalk' });
  expect((await ask(agent)).exportId).not.toBe(remade.exportId);
});

test('names a damaged picture, exports the rest, and has it again once it is repaired', async () => {
  const { uri } = images[0];
  const path = join(app.studio.fileStore.folder, agent.workspaceId, uri.slice(8));
  const original = readFileSync(path);
  writeFileSync(path, 'rot');
  await agent.call('save_flow', { flowId, name: 'Damaged' });
  expect((await make('bible_pdf')).warnings[0]).toContain(`../美咲 (${uri}) is damaged`);
  const made = await make('images_zip');
  const files = await unzip(await download(made));
  expect(Object.keys(files)).toHaveLength(3);
  expect(String(files['Missing pictures.txt'])).toContain('Characters/美咲/美咲.png');
  expect((await make('images_zip')).exportId).toBe(made.exportId);

  writeFileSync(path, original);
  expect((await make('images_zip')).warnings).toEqual([]);
});
