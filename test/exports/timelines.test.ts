import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { FRAME_RATES } from '@/lib/exports/export-file.contract';
import { cutOf, exactRate } from '@/lib/exports/timelines/timeline';
import { planTimeline } from '@/lib/exports/plan/episode-plans';
import { tone } from '../doubles/sounds';
import { unzip } from '../support/unzip';
import { boardOf, lacks, newFolder, outputOf, plainFrame, stored, written } from './boards';

const AWKWARD = '<b>"A" & \'B\'</b> ]]> 美咲 😆';
const timed = (lengths) => lengths.map((durationMs) => ({ durationMs }));

async function exported(board, format, frameRate = 24) {
  const { path, warnings } = await written(planTimeline(board, format, frameRate));
  return { files: await unzip(readFileSync(path)), warnings };
}

async function threeShots(audioSeconds) {
  const [png, webp] = [await plainFrame('red'), await plainFrame('lime', 'webp')];
  const shots = [
    { durationMs: 2000, frame: png, action: `${AWKWARD}\u0001`, dialogue: 'Mara: Hello.' },
    { durationMs: 1500, frame: webp },
    { durationMs: 3000 },
  ];
  return boardOf(shots, {
    heading: AWKWARD,
    audio: { ...(await stored(tone(audioSeconds), 'audio/wav')), durationMs: audioSeconds * 1000 },
  });
}

test('every cut is within half a frame of its time, however many come before it', () => {
  const lengths = fc.array(fc.integer({ min: 42, max: 9000 }), { minLength: 200, maxLength: 300 });
  fc.assert(
    fc.property(lengths, fc.constantFrom(...FRAME_RATES), (all, frameRate) => {
      const rate = exactRate(frameRate);
      const clips = cutOf(boardOf(timed(all)).episode, rate);
      expect(clips.map(({ start }) => start)).toEqual([
        0,
        ...clips.slice(0, -1).map(({ end }) => end),
      ]);
      const errors = clips.map(({ start, startMs }) =>
        Math.abs(start - (startMs * rate.frames) / rate.seconds / 1000),
      );
      expect(Math.max(...errors)).toBeLessThan(0.5001);
    }),
    { seed: 14, numRuns: 30 },
  );
});

test('shots that are shorter than a frame get one, and the time is made up', () => {
  const clips = cutOf(boardOf(timed([...Array(50).fill(40), 1000])).episode, exactRate(24));
  expect(clips.slice(0, 50).map(({ start, end }) => end - start)).toEqual(Array(50).fill(1));
  expect(clips.at(-1).end).toBe(72);
});

test('an OTIO timeline names a file that an editor reads for each shot, and the audio', async () => {
  const board = await threeShots(2.51);
  const { files, warnings } = await exported(board, 'otio');
  const { tracks } = JSON.parse(files['Pilot.otio']);
  const [video, audio] = tracks.children.map(({ children }) => children);
  const lengthOf = ({ source_range }) => source_range.duration.value;
  const fileOf = ({ media_reference }) => files[media_reference.target_url];
  expect([tracks, ...video, ...audio].map(lengthOf)).toEqual([156, 48, 36, 72, 60]);
  expect(await Promise.all(video.map((clip) => sharp(fileOf(clip)).metadata()))).toMatchObject([
    { format: 'png', width: 160 },
    { format: 'png', width: 160 },
    { format: 'png', width: 1920, height: 1080 },
  ]);
  expect(fileOf(audio[0]).equals(tone(2.51))).toBe(true);
  expect(String(files['Pilot.srt'])).toContain('Mara: Hello.');
  expect(warnings).toEqual([]);
});

test('a damaged frame becomes a card, and damaged audio is left out', async () => {
  const frame = { ...(await plainFrame('red', 'jpeg')), sha256: 'other' };
  const audio = { ...(await stored(tone(), 'audio/wav')), sha256: 'other' };
  const { files, warnings } = await exported(boardOf([{ frame }], { audio }), 'otio');
  expect(warnings).toEqual([
    expect.stringContaining('shot 1.1'),
    expect.stringContaining('audio track'),
  ]);
  expect(JSON.parse(files['Pilot.otio']).tracks.children).toHaveLength(1);
  expect((await sharp(files['frames/001-001_s0.jpg']).metadata()).format).toBe('jpeg');
});

describe.skipIf(lacks('xmllint'))('FCPXML, read by xmllint', () => {
  async function opened(board, frameRate) {
    const { files } = await exported(board, 'fcpxml', frameRate);
    const path = join(newFolder(), 'timeline.fcpxml');
    writeFileSync(path, files['Pilot.fcpxml']);
    const find = (xpath) => String(outputOf('xmllint', '--xpath', xpath, path)).trim();
    const values = (xpath) => [...find(xpath).matchAll(/"(.*?)"/g)].map(([, value]) => value);
    return { files, find, values };
  }

  test('states its length, cuts the audio to it, and keeps text as text', async () => {
    const { files, find, values } = await opened(await threeShots(8));
    expect(values('//spine/video/@offset')).toEqual(['0s', '48/24s', '84/24s']);
    expect(values('//sequence/@duration | //asset-clip/@duration')).toEqual(['156/24s', '156/24s']);
    expect(values('//asset[@hasAudio]/@duration')).toEqual(['192/24s']);
    expect(values('//media-rep/@src').map((src) => src.slice(2) in files)).toEqual(
      Array(4).fill(true),
    );
    expect(
      find(
        'count(//*[@ref and not(@ref = //asset/@id)] | //*[@format and not(@format = //format/@id)])',
      ),
    ).toBe('0');
    expect(find('string(//marker/@value)')).toBe(AWKWARD);
    expect(find('string(//note)')).toBe(`${AWKWARD} \nMara: Hello.`);
  });

  test('starts each of 100 clips at 29.97 on the frame where the last one ended', async () => {
    const frame = await plainFrame('red');
    const { values } = await opened(boardOf(Array(100).fill({ durationMs: 1100, frame })), 29.97);
    const frames = (xpath) => values(xpath).map((time) => parseInt(time) / 1001);
    const [starts, lengths] = [frames('//video/@offset'), frames('//video/@duration')];
    expect(values('//format/@frameDuration')).toEqual(['1001/30000s']);
    expect(new Set(lengths)).toEqual(new Set([32, 33]));
    expect(starts.map((start, index) => start + lengths[index])).toEqual([
      ...starts.slice(1),
      3297,
    ]);
    expect(frames('//sequence/@duration')).toEqual([3297]);
  });
});
