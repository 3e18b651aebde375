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

test('a link ends with the key that got it, and no cache keeps it open', async () => {
  const other = await app.admin.newKey(['read'], agent.workspaceId);
  const linkOf = async (client) =>
    (await client.call('list_candidates', { seriesId })).candidates[0].image.previewUrl;
  const [link, ours] = [await linkOf(other), await linkOf(agent)];
  const first = await app.fetch(link);
  const again = () => app.fetch(link, { headers: { 'if-none-match': first.headers.get('etag') } });
  expect([first.headers.get('cache-control'), (await again()).status]).toEqual([
    'private, no-cache',
    304,
  ]);

  await app.admin.call('revoke_api_key', { keyId: other.keyId });
  const borrowed = link.replace(other.keyId, agent.keyId);
  const answers = [await again(), await app.fetch(borrowed), await app.fetch(ours)];
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 200]);
});

test("a member's links, and those of their keys, end with the membership", async () => {
  const { workspaceId } = agent;
  const member = await app.addMember(workspaceId, 'editor');
  const links = [];
  for (const client of [member, await member.newKey(['read'])]) {
    links.push(
      (await client.call('list_jobs')).jobs[0].image.previewUrl,
      (await client.call('export_file', { flowId: seriesId, format: 'images_zip' })).downloadUrl,
    );
  }
  const statuses = () => Promise.all(links.map(async (link) => (await app.fetch(link)).status));
  expect(await statuses()).toEqual([200, 200, 200, 200]);
  await app.admin.call('remove_member', { workspaceId, userId: member.userId });
  expect(await statuses()).toEqual([403, 403, 403, 403]);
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
    join(app.studio.fileStore.folder, agent.workspaceId, uri.slice(8)),
    await picture('swapped'),
  );
  expect((await (await app.fetch(previewUrl)).json()).error).toMatchObject({
    code: 'image_corrupt',
    status: 410,
  });
});
