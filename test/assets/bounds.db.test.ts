import sharp from 'sharp';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { MAX_AUDIO_BYTES, MAX_UPLOAD_MS } from '@/lib/rules/limits';
import { startStudio } from '../support/studio';

let app, agent;
beforeAll(async () => void (app = await startStudio()));
beforeEach(async () => void (agent = await app.admin.newWorkspace()));
afterAll(() => app.stop());

/** On top of the reserve that is left to paid pictures. */
function leaveRoom(bytes) {
  const free = vi.spyOn(app.studio.fileStore, 'freeBytes').mockReturnValue(256 * 2 ** 20 + bytes);
  onTestFinished(() => free.mockRestore());
}

/** An episode of one shot, whose frame is a small WebP that takes 750 KB as a PNG at worst. */
async function newEpisode() {
  const create = { width: 500, height: 500, channels: 3, background: 'teal' } as const;
  const contentBase64 = (await sharp({ create }).webp().toBuffer()).toString('base64');
  const flowId = await agent.newSeries();
  const { uri } = await agent.call('upload_image', { fileName: 'a.webp', contentBase64 });
  const { episodeId } = await agent.call('save_episode', {
    seriesId: flowId,
    title: 'Pilot',
    scenes: [{ heading: 'INT. HALL', shots: [{ frameUri: uri }] }],
  });
  return { flowId, episodeId };
}

test('a timeline needs room for the PNG that a WebP frame becomes', async () => {
  const episode = await newEpisode();
  leaveRoom(500_000);
  const { message } = await agent.refusal('export_file', { ...episode, format: 'otio' });
  expect(message).toContain('no room');
});

test('a finished export gives back the room that it claimed', async () => {
  const episode = await newEpisode();
  leaveRoom(1_000_000);
  for (const format of ['otio', 'fcpxml'])
    expect(await agent.call('export_file', { ...episode, format })).toHaveProperty('downloadUrl');
});

test('an audio track gets no more room by starting as a zip does', async () => {
  const headers = {
    authorization: `Bearer ${agent.key}`,
    'content-length': String(MAX_AUDIO_BYTES + 1),
  };
  const init = { method: 'POST', headers, body: 'PK\x03\x04' };
  expect((await app.fetch(`${app.url}/api/v1/uploads?for=audio`, init)).status).toBe(413);
});

test('an upload cannot expire while it may still be arriving', async () => {
  const { workspaceId } = agent;
  let sink;
  const uploaded = agent.upload(new ReadableStream({ start: (given) => void (sink = given) }));
  const row = await vi.waitUntil(() => app.db.upload.findFirst({ where: { workspaceId } }), 30_000);
  sink.enqueue(Buffer.from('some bytes'));
  sink.close();
  await uploaded;
  // With time to spare for using it.
  expect(row.expiresAt.getTime()).toBeGreaterThan(Date.now() + MAX_UPLOAD_MS + 60_000);
});
