import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import * as thenRest from '@/lib/platform/then-rest';
import { picture, sha256 } from '../doubles/pictures';
import { tone, uploadTrack } from '../doubles/sounds';
import { startStudio } from '../support/studio';
import { unzip } from '../support/unzip';
import { lacks } from './boards';

let app, agent, flowId, episodeId, frame;

const make = (format, input) => agent.call('export_file', { flowId, format, ...input });
const refused = (format, input) => agent.refusal('export_file', { flowId, format, ...input });
const download = async (made) => buffer((await app.fetch((await made).downloadUrl)).body);
const addEpisode = async (title, shots, more = {}) =>
  (
    await agent.call('save_episode', {
      seriesId: flowId,
      title,
      scenes: [{ heading: 'INT. LAB', shots }],
      ...more,
    })
  ).episodeId;

beforeAll(async () => {
  app = await startStudio();
  agent = await app.admin.newWorkspace();
  flowId = await agent.newSeries({ name: 'Lights' });
  const contentBase64 = (await picture('frame')).toString('base64');
  frame = await agent.call('upload_image', { fileName: 'a.png', contentBase64, seriesId: flowId });
});
afterAll(() => app.stop());

test('says that there is nothing to export, and then takes the only episode', async () => {
  expect((await refused('storyboard_pdf')).message).toBe('This series has no shots to export yet.');
  const shots = [
    { action: '=1+1', dialogue: 'Mara: Hello.', durationMs: 200 },
    { frameUri: frame.uri, durationMs: 200 },
  ];
  episodeId = await addEpisode('One/../1', shots, {
    audioUri: (await uploadTrack(agent, flowId)).uri,
  });
  const made = await make('srt');
  expect(made).toMatchObject({ fileName: 'Lights - One . 1.srt', progress: 100 });
  expect(String(await download(made))).toBe('1\n00:00:00,000 --> 00:00:00,200\nMara: Hello.\n\n');
});

test('of several episodes, lists all shots, and asks which one a timeline is for', async () => {
  const second = await addEpisode('Two', [{ action: 'Rain.' }]);
  const rowsOf = async (input) =>
    Papa.parse(String(await download(make('shots_csv', input))), {
      header: true,
      skipEmptyLines: true,
    }).data;
  expect((await rowsOf()).map(({ Action }) => Action)).toEqual(["'=1+1", '', 'Rain.']);
  expect(await rowsOf({ episodeId: second })).toMatchObject([{ Episode: 'Two' }]);
  expect((await make('storyboard_pdf')).fileName).toBe('Lights - All episodes - storyboard.pdf');
  expect(await refused('otio')).toMatchObject({
    code: 'invalid_input',
    next: expect.stringContaining(`${second} (Two)`),
  });
  expect((await refused('vtt', { episodeId: second })).message).toContain('no dialogue');
});

test('a shot list imports again as the same shots', async () => {
  const contentBase64 = (await download(make('shots_csv'))).toString('base64');
  const copy = await agent.call('import_file', { fileName: 'shots.csv', contentBase64 });
  expect(copy.episodeIds).toHaveLength(2);
  expect(
    (await agent.call('get_episode', { seriesId: copy.flowId })).scenes[0].shots,
  ).toMatchObject([
    { action: '=1+1', dialogue: 'Mara: Hello.', durationMs: 200 },
    { frameUri: frame.uri },
  ]);
});

test("refuses an odd option, and another series' episode", async () => {
  expect((await refused('storyboard_pdf', { framesPerPage: 4 })).message).toContain('1, 3 or 6');
  expect((await refused('otio', { episodeId, frameRate: 23.9 })).message).toContain('23.976, 24');
  expect((await refused('shots_csv', { flowId: await agent.newSeries(), episodeId })).code).toBe(
    'not_found',
  );
});

test('zips the kept frames, and the audio with a timeline', async () => {
  for (const input of [{}, { episodeId }]) {
    const files = await unzip(await download(make('images_zip', input)));
    expect(sha256(files['Episodes/One . 1/Shot 001-002.png'])).toBe(frame.sha256);
  }
  const files = await unzip(await download(make('otio', { episodeId, frameRate: 23.98 })));
  expect(files['audio/track.wav'].equals(tone())).toBe(true);
  expect(JSON.parse(files['One . 1.otio']).global_start_time.rate).toBe(24000 / 1001);
});

function leaveRoom(bytes) {
  const free = vi.spyOn(app.studio.fileStore, 'freeBytes').mockReturnValue(256 * 2 ** 20 + bytes);
  onTestFinished(() => free.mockRestore());
}

test('needs room for a frame as often as shots show it', async () => {
  const shots = Array(3).fill({ frameUri: frame.uri });
  const input = { episodeId: await addEpisode('Thrice', shots) };
  leaveRoom(2 * frame.bytes);
  for (const format of ['otio', 'images_zip'])
    expect((await refused(format, input)).message).toContain('no room');
});

test.each(['archive', 'shots_csv'])('%s holds no part of a later import', async (format) => {
  const script = (word) =>
    [1, 2]
      .map((n) => `EPISODE ${n}\n\nINT. LAB ${n} - DAY\n\nA lamp.\n\n${word} falls.\n`)
      .join('\n');
  const file = { fileName: 'a.fountain', text: script('Rain') };
  const { flowId } = await agent.call('import_file', file);
  // The import comes after the export has read its first episode.
  const rest = vi.spyOn(thenRest, 'thenRest').mockImplementationOnce(async (step) => {
    const result = await step();
    const { episodes } = await agent.call('import_file', { ...file, flowId, text: script('Snow') });
    expect(episodes.map(({ change }) => change)).toEqual(['updated', 'updated']);
    return result;
  });
  onTestFinished(() => rest.mockRestore());
  const text = String(await download(make(format, { flowId })));
  expect(text).toContain('Rain falls');
  expect(text).not.toContain('Snow falls');
});

test.skipIf(lacks('ffprobe'))('a video is made anew once its track is repaired', async () => {
  const { uri: audioUri } = await uploadTrack(agent, flowId, 'b.wav', tone(0.2, 220));
  const input = { episodeId: await addEpisode('Sound', [{ durationMs: 200 }], { audioUri }) };
  const path = join(app.studio.fileStore.folder, agent.workspaceId, audioUri.slice(8));
  const original = readFileSync(path);
  writeFileSync(path, 'rot');
  expect(String((await make('mp4', input)).warnings)).toContain('the audio track');
  writeFileSync(path, original);
  expect(String((await make('mp4', input)).warnings)).not.toContain('the audio track');
});

test.skipIf(lacks('ffprobe'))('videos that wait their turn hold up no other export', async () => {
  expect(String((await download(make('mp4', { episodeId }))).subarray(4, 8))).toBe('ftyp');
  const long = await addEpisode('Long', Array(18).fill({ durationMs: 600_000 }));
  const slow = [];
  for (const frameRate of [24, 25])
    slow.push(await make('mp4', { episodeId: long, frameRate, waitSeconds: 0 }));
  expect(String(await download(make('vtt', { episodeId })))).toMatch(/^WEBVTT/);
  // Closing the studio has to end both, or this file never finishes.
  for (const { exportId } of slow)
    expect((await agent.call('export_file', { exportId, waitSeconds: 0 })).progress).toBeLessThan(
      100,
    );
});
