import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { removeExpiredUploads } from '@/lib/assets/uploads';
import { picture, sha256 } from '../doubles/pictures';
import { startStudio } from '../support/studio';

let app, agent;
beforeAll(async () => void (app = await startStudio()));
beforeEach(async () => void (agent = await app.admin.newWorkspace()));
afterAll(() => app.stop());

const storedFiles = () => readdirSync(join(app.studio.fileStore.folder, agent.workspaceId));

test('an upload stands in for base64 until it expires, and then only its file goes', async () => {
  const bytes = await picture('a');
  const [{ uploadId }, fresh] = [await agent.upload(bytes), await agent.upload(bytes)];
  const input = { fileName: 'a.png', uploadId };
  const image = await agent.call('upload_image', input);
  expect(image.sha256).toBe(sha256(bytes));
  expect((await agent.call('upload_image', { ...input, contentBase64: '' })).uri).toBe(image.uri);
  expect((await agent.refusal('upload_image', { ...input, contentBase64: 'AA==' })).message).toBe(
    'uploadId: cannot be given together with contentBase64',
  );

  await app.db.upload.update({ where: { id: uploadId }, data: { expiresAt: new Date(0) } });
  expect((await agent.refusal('upload_image', input)).code).toBe('not_found');
  await removeExpiredUploads(app.studio);
  expect(storedFiles().sort()).toEqual([image.uri.slice(8), fresh.uploadId]);
});

test('an endless body is refused at the limit, and leaves no file', async () => {
  const endless = new ReadableStream({ pull: (sink) => sink.enqueue(new Uint8Array(2 ** 20)) });
  expect((await agent.upload(endless)).error).toMatchObject({
    code: 'too_large',
    message: expect.stringContaining('25 MB'),
  });
  expect(storedFiles()).toEqual([]);
});

test("uploading needs the write scope, and a cookie counts only from the studio's pages", async () => {
  const reader = await app.admin.newKey(['read'], agent.workspaceId);
  expect((await reader.upload('a')).error.code).toBe('forbidden');

  const { cookie } = (await app.addMember(agent.workspaceId, 'editor')).headers;
  const statusWith = async (headers) =>
    (await app.fetch(`${app.url}/api/v1/uploads`, { method: 'POST', headers, body: 'a' })).status;
  const own = { cookie, 'content-type': 'application/octet-stream' };
  expect(await statusWith(own)).toBe(200);
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ ...own, origin: 'http://other.test' })).toBe(403);
  expect(await statusWith({ ...own, 'content-type': 'text/plain' })).toBe(403);
  const form = { authorization: `Bearer ${agent.key}`, 'content-type': 'multipart/form-data' };
  expect(await statusWith(form)).toBe(400);
});

test('with no bytes, the answer is a link to the page for that subject', async () => {
  const seriesId = await agent.newSeries();
  const input = { fileName: 'a', seriesId, subject: { kind: 'character', name: 'mara' } };
  const { uri, uploadUrl, next } = await agent.call('upload_image', input);
  expect(uri).toBeUndefined();
  expect(JSON.parse(new URL(uploadUrl).searchParams.get('subject')).name).toBe('Mara');
  const listing = JSON.parse(/\{.*\}/.exec(next)[0]);
  expect((await agent.call('list_candidates', listing)).candidates).toEqual([]);
});

test('a key of one series cannot store a zip of the size of an archive', async () => {
  const restricted = await app.admin.newKey(['read', 'write'], agent.workspaceId, {
    seriesId: await agent.newSeries(),
  });
  const zip = Buffer.alloc(26 * 2 ** 20, 'PK\x03\x04');
  expect((await restricted.upload(zip)).error.message).toContain('25 MB');
});
