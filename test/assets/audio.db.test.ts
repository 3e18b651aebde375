import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { collectPictures } from '@/lib/assets/collect-pictures';
import { MAX_AUDIO_BYTES, MAX_UPLOAD_BYTES } from '@/lib/rules/limits';
import { picture, sha256 } from '../doubles/pictures';
import { tone, uploadTrack } from '../doubles/sounds';
import { startStudio } from '../support/studio';
import { unzip } from '../support/unzip';

const SOUND = tone(1);
let app, agent, seriesId, track;

const get = (url, headers = {}, { key } = agent) =>
  app.fetch(url, { headers: { authorization: `Bearer ${key}`, ...headers } });

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
  seriesId = await agent.newSeries();
  track = await uploadTrack(agent, seriesId, 'theme.mp3', SOUND);
});
afterAll(() => app.stop());

test('is typed by its content, and stored once', async () => {
  expect(track).toMatchObject({ fileName: 'theme.mp3', mimeType: 'audio/wav', durationMs: 1000 });
  expect(await uploadTrack(agent, seriesId, 'theme.mp3', SOUND)).toEqual(track);
  expect(await agent.call('get_audio', { audioUri: track.uri })).toEqual(track);
  await expect(uploadTrack(agent, seriesId, 'a.mp3', await picture('a'))).rejects.toThrow(
    'a.mp3: This is not an MP3',
  );
});

test('leaves the last of the disk to paid pictures', async () => {
  const free = vi.spyOn(app.studio.fileStore, 'freeBytes').mockReturnValue(2 ** 20);
  onTestFinished(() => free.mockRestore());
  const input = { seriesId, fileName: 'b.wav', contentBase64: SOUND.toString('base64') };
  expect((await agent.refusal('upload_audio', input)).message).toContain('no room');
  expect((await agent.upload(SOUND)).error.message).toContain('no room');
});

test.each([
  ['', 200, 0, 8044],
  ['bytes=0-', 206, 0, 8044],
  ['bytes=10-19', 206, 10, 20],
  ['bytes=8000-99999', 206, 8000, 8044],
  ['bytes=-4', 206, 8040, 8044],
  ['bytes=0-1,5-6', 200, 0, 8044],
  ['bytes=-99999', 200, 0, 8044],
  ['bytes=ten-', 200, 0, 8044],
  ['pages=1-2', 200, 0, 8044],
  ['bytes=9-2', 416, 0, 0],
  ['bytes=8044-', 416, 0, 0],
])('answers the range "%s" with %i', async (range, status, start, end) => {
  const response = await get(track.url, { range });
  expect([response.status, response.headers.get('content-range')]).toEqual([
    status,
    { 200: null, 206: `bytes ${start}-${end - 1}/8044`, 416: 'bytes */8044' }[status],
  ]);
  expect(Buffer.from(await response.arrayBuffer())).toEqual(SOUND.subarray(start, end));
});

test('is for its own workspace only', async () => {
  const answers = [
    await app.fetch(track.url),
    await get(track.url, {}, await app.admin.newWorkspace()),
  ];
  expect(answers.map(({ status }) => status)).toEqual([401, 404]);
});

test('is no picture, and a picture is no track', async () => {
  const contentBase64 = (await picture('b')).toString('base64');
  const { uri } = await agent.call('upload_image', { fileName: 'b.png', contentBase64 });
  expect((await get(track.url.replace('/audio/', '/images/'))).status).toBe(404);
  expect((await get(`${app.url}/api/audio/${uri.slice(8)}`)).status).toBe(404);
  const save = (patch) => agent.refusal('save_episode', { seriesId, title: 'Mixed up', ...patch });
  expect((await save({ audioUri: uri })).message).toContain('no audio track');
  expect((await save({ scenes: [{ shots: [{ frameUri: track.uri }] }] })).code).toBe(
    'invalid_input',
  );
  const drawing = { prompt: 'A boat', references: [track.uri] };
  expect((await agent.refusal('generate_image', drawing)).code).toBe('invalid_input');
});

test('may be larger than other uploads, up to its own limit', async () => {
  const announce = async (query, bytes) => {
    const headers = { authorization: `Bearer ${agent.key}`, 'content-length': String(bytes) };
    const init = { method: 'POST', headers, body: 'sound' };
    return (await app.fetch(`${app.url}/api/v1/uploads${query}`, init)).status;
  };
  expect(await announce('?for=audio', MAX_UPLOAD_BYTES + 1)).toBe(200);
  expect(await announce('?for=audio', MAX_AUDIO_BYTES + 1)).toBe(413);
});

test('reaches a client without its tags, also if it was stored with them', async () => {
  const tagged = Buffer.concat([tone(2), Buffer.from('LIST\x08\0\0\0Jane Roe')]);
  const { uri, sha256: stored } = await uploadTrack(agent, seriesId, 'tagged.wav', tagged);
  expect(stored).toBe(sha256(tone(2)));

  const key = { workspaceId: agent.workspaceId, id: uri.slice(8) };
  await app.studio.fileStore.remove(key);
  await app.studio.fileStore.put(key, tagged);
  const asItWas = { mayHaveTags: true, bytes: tagged.length, sha256: sha256(tagged) };
  await app.db.asset.updateMany({ where: key, data: asItWas });
  const scenes = [{ shots: [{ action: 'Rain.' }] }];
  const { episodeId } = await agent.call('save_episode', {
    seriesId,
    title: 'Old',
    audioUri: uri,
    scenes,
  });
  const editor = await app.addMember(agent.workspaceId, 'editor');
  const { reviewUrl } = await editor.call('create_review_link', {
    flowId: seriesId,
    episodeId,
    title: 'Old',
  });
  const address = `${app.url}/api/reviews/${reviewUrl.split('/').at(-1)}/${key.id}`;
  const [whole, end] = await Promise.all([
    app.fetch(address),
    app.fetch(address, { headers: { range: 'bytes=-16' } }),
  ]);
  expect(await buffer(whole.body)).toEqual(tone(2));
  expect(await buffer(end.body)).toEqual(tone(2).subarray(-16));

  const made = await agent.call('export_file', { flowId: seriesId, episodeId, format: 'otio' });
  const files = await unzip(await buffer((await app.fetch(made.downloadUrl)).body));
  expect(files['audio/track.wav']).toEqual(tone(2));
});

test('is erased after a month if no episode has used it', async () => {
  const unused = await uploadTrack(agent, seriesId, 'unused.wav');
  const { episodeId } = await agent.call('save_episode', {
    seriesId,
    title: 'Pilot',
    audioUri: track.uri,
  });
  await agent.call('save_episode', { seriesId, episodeId, audioUri: '' });
  await app.db.$executeRaw`UPDATE "Asset" SET "deletedAt" = "deletedAt" - interval '31 days'`;
  await collectPictures(app.studio);
  expect([(await get(unused.url)).status, (await get(track.url)).status]).toEqual([404, 200]);
  expect(await app.admin.call('audit_ledger')).toMatchObject({ violations: [] });
});
