import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { picture, sha256 } from '../doubles/pictures';
import { startStudio } from '../support/studio';

let app, openai, agent, seriesId, image;

const draw = async () =>
  (await agent.call('create_character_reference', { seriesId, name: 'Mara' })).job.image;
const bytesAt = async (url) => Buffer.from(await (await app.fetch(url)).arrayBuffer());

beforeAll(async () => {
  openai = await startOpenAiDouble();
  openai.draw = () => picture('photo', { width: 900, height: 600, format: 'jpeg' });
  app = await startStudio(openai.env);
  agent = await app.admin.newWorkspace();
  seriesId = await agent.newSeries();
  image = await draw();
});
afterEach(() => vi.useRealTimers());
afterAll(async () => {
  await openai.stop();
  await app.stop();
});

test('a preview link serves the stored bytes with no header, typed by what they are', async () => {
  expect(image).toMatchObject({
    mimeType: 'image/jpeg',
    width: 900,
    height: 600,
    sha256: sha256(openai.bill[0].result),
  });
  expect((await app.fetch(image.previewUrl)).headers.get('content-type')).toBe('image/jpeg');
  expect(sha256(await bytesAt(image.previewUrl))).toBe(image.sha256);
});

test.each([
  [1, 160],
  [161, 320],
  [640, 640],
  [99999, 900],
])('a thumbnail asked for at %d is %d wide', async (asked, width) => {
  expect((await sharp(await bytesAt(`${image.previewUrl}&w=${asked}`)).metadata()).width).toBe(
    width,
  );
});

test('a link is good for 24 hours, and not for two days', async () => {
  const statusAfter = async (hours) => {
    vi.useFakeTimers({ toFake: ['Date'], now: vi.getRealSystemTime() + hours * 3_600_000 });
    return (await app.fetch(image.previewUrl)).status;
  };
  expect(await statusAfter(23.9)).toBe(200);
  expect(await statusAfter(48)).toBe(403);
});

test('a link cannot be prolonged, or moved to another picture', async () => {
  const other = await draw();
  expect((await app.fetch(image.previewUrl.replace('expires=', 'expires=9'))).status).toBe(403);
  expect(
    (await app.fetch(image.previewUrl.replace(image.uri.slice(8), other.uri.slice(8)))).status,
  ).toBe(403);
});

test("without a signature, only the picture's own workspace sees it", async () => {
  const statusFor = async (key) =>
    (
      await app.fetch(image.previewUrl.split('?')[0], {
        headers: key ? { authorization: `Bearer ${key}` } : {},
      })
    ).status;
  expect([
    await statusFor(agent.key),
    await statusFor(app.admin.key),
    await statusFor(undefined),
  ]).toEqual([200, 404, 401]);
});

test('a file that no longer matches its checksum is reported and not served', async () => {
  const { uri, previewUrl } = await draw();
  writeFileSync(
    join(app.studio.images.folder, agent.workspaceId, uri.slice(8)),
    await picture('swapped'),
  );
  expect((await (await app.fetch(previewUrl)).json()).error).toMatchObject({
    code: 'image_corrupt',
    status: 410,
  });
});
