import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';

const [folder, ...moreAnswers] = JSON.parse(process.env.FILES_TO_CHECK);
const answers = [join(folder, 'expected.json'), ...moreAnswers]
  .filter(existsSync)
  .map((path) => JSON.parse(readFileSync(path, 'utf8')).files);

let app, agent;
beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
});
afterAll(() => app.stop());

const COUNTS = ['sceneHeadings', 'episodeCount', 'shotCount'];
const namesOf = (entries) => entries.map(({ name }) => name);
const asSet = (names) => new Set(names.map((name) => name.toLowerCase()));

async function checkPicture(input, given, expected) {
  const image = await agent.call('upload_image', input);
  const bytes = Buffer.from(await (await app.fetch(image.previewUrl)).arrayBuffer());
  const [before, after] = [await sharp(given).metadata(), await sharp(bytes).metadata()];
  const { width = before.autoOrient.width, height = before.autoOrient.height } = expected;

  expect(image).toMatchObject({ width, height, mimeType: `image/${after.format}` });
  expect(after).toMatchObject({ width, height, depth: 'uchar' });
  expect(['png', 'jpeg', 'webp']).toContain(after.format);
  expect(['srgb', 'b-w']).toContain(after.space);
  expect([after.orientation ?? 1, after.pages ?? 1]).toEqual([1, 1]);
  expect(bytes.toString('latin1')).not.toMatch(
    /GPSLatitude|\x88\x25\0\x04\0\0|\x25\x88\x04\0\x01\0/,
  );
  // sharp has no HEIC codec to give a second opinion with.
  if (before.compression === 'hevc') return;
  expect((await sharp(bytes).stats()).isOpaque).toBe((await sharp(given).stats()).isOpaque);
  const [meant, stored] = await Promise.all(
    [sharp(given).autoOrient(), sharp(bytes, { ignoreIcc: true })].map(async (picture) =>
      sharp(await picture.png().toBuffer())
        .flatten()
        .resize(8, 8, { fit: 'fill' })
        .raw()
        .toBuffer(),
    ),
  );
  expect(Math.max(...meant.map((value, index) => Math.abs(value - stored[index])))).toBeLessThan(8);
}

async function checkEpisodes(input, result, expected) {
  const { flowId: seriesId, episodeIds } = result;
  const flow = await agent.call('get_flow', { flowId: seriesId });
  const read = () =>
    Promise.all(episodeIds.map((episodeId) => agent.call('get_episode', { seriesId, episodeId })));
  const episodes = await read();
  const scenes = episodes.flatMap((episode) => episode.scenes);
  expect(namesOf(flow.characters)).toEqual(namesOf(result.characters));
  expect(scenes.filter(({ heading }) => heading)).toHaveLength(result.sceneCount);
  expect({
    sceneHeadings: result.sceneCount,
    episodeCount: episodes.length,
    shotCount: scenes.flatMap(({ shots }) => shots).length,
  }).toMatchObject(
    Object.fromEntries(Object.entries(expected).filter(([key]) => COUNTS.includes(key))),
  );
  if (expected.characters)
    expect(asSet(namesOf(result.characters))).toEqual(asSet(expected.characters));
  expect((await agent.call('import_file', { ...input, flowId: seriesId })).episodeIds).toEqual(
    episodeIds,
  );
  expect(await read()).toEqual(episodes);
}

async function checkImport(input, given, expected) {
  const result = await agent.call('import_file', input);
  const { flowId } = result;
  if (result.episodes)
    return checkEpisodes(input, result, { ...expected, ...expected.asWriterMeant });
  const flow = await agent.call('get_flow', { flowId });
  for (const list of ['characters', 'locations', 'props']) {
    expect(namesOf(flow[list])).toEqual(namesOf(result[list]));
    if (expected[list]) expect(asSet(namesOf(flow[list]))).toEqual(asSet(expected[list]));
  }
  if (expected.characterCount) expect(flow.characters).toHaveLength(expected.characterCount);
  if (given.includes('PNG\r\n') && result.kind === 'character_card')
    expect(flow.characters[0].sourceImageUris).toHaveLength(1);
  expect((await agent.call('import_file', { ...input, flowId })).version).toBe(1);
}

const KINDS = {
  images: ['upload_image', checkPicture],
  lists: ['import_file', checkImport],
  cards: ['import_file', checkImport],
  screenplays: ['import_file', checkImport],
};
const files = Object.keys(KINDS)
  .filter((kind) => existsSync(join(folder, kind)))
  .flatMap((kind) => readdirSync(join(folder, kind)).map((fileName) => [kind, fileName]));

test.each(files)('%s/%s', async (kind, fileName) => {
  const [operation, check] = KINDS[kind];
  const expected = Object.assign({}, ...answers.map((one) => one[`${kind}/${fileName}`]));
  const given = readFileSync(join(folder, kind, fileName));
  const input = { fileName, uploadId: (await agent.upload(given)).uploadId };
  if (expected.error) expect((await agent.refusal(operation, input)).code).toBe(expected.error);
  else await check(input, given, expected);
});
