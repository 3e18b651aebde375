import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inspectAudio } from '@/lib/assets/audio/inspect-audio';
import { AppError } from '@/lib/platform/errors';
import { picture } from '../doubles/pictures';
import { tone } from '../doubles/sounds';

const read = (name: string) => readFileSync(new URL(name, import.meta.url));
/** Half a second of a sine wave, as ffmpeg encodes it. */
const encoded = (ending: string) => read(`tones/tone.${ending}`);
const LONG_TAG = Buffer.from(`ID3\x03\0\0\0\0\x40\0${'\0'.repeat(8192)}`, 'latin1');

const TRACKS: [string, Buffer][] = [
  ['audio/wav', tone(0.5)],
  ['audio/mpeg', encoded('mp3')],
  ['audio/mpeg', Buffer.concat([LONG_TAG, encoded('mp3')])],
  ['audio/mp4', encoded('m4a')],
  ['audio/aac', encoded('aac')],
  ['audio/ogg', encoded('ogg')],
  ['audio/ogg', encoded('opus')],
  ['audio/flac', encoded('flac')],
  ['audio/flac', Buffer.concat([LONG_TAG, encoded('flac')])],
];

test.each(TRACKS)('knows %s and its length (%#)', async (type, file) => {
  const { mimeType, durationMs } = await inspectAudio(file);
  expect(mimeType).toBe(type);
  // Encoders pad the sound to whole frames.
  expect(durationMs).toBeGreaterThanOrEqual(490);
  expect(durationMs).toBeLessThan(750);
});

test.each([
  ['is empty', Buffer.alloc(0)],
  ['is a video', read('tones/video.mp4')],
  ['is not an MP3', await picture('a')],
  ['is not an MP3', read('display-p3.heic')],
  ['is not an MP3', Buffer.from('\ufeffA text in UTF-16', 'utf16le')],
  ['is not an MP3', Buffer.concat([LONG_TAG, Buffer.from('<html>')])],
  ['is damaged', tone().subarray(0, 14)],
])('says that a file %s (%#)', async (words, file) => {
  await expect(inspectAudio(file)).rejects.toThrow(words);
});

test('takes or refuses a damaged track, and never crashes', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...TRACKS.map(([, file]) => file)),
      fc.array(fc.tuple(fc.nat(120), fc.nat(255)), { maxLength: 4 }),
      fc.nat(6000),
      async (whole, changes, length) => {
        const file = Buffer.from(whole.subarray(0, length));
        for (const [at, byte] of changes) file[at] = byte;
        await inspectAudio(file).catch((error) => expect(error).toBeInstanceOf(AppError));
      },
    ),
    { seed: 3, numRuns: 300 },
  ));
