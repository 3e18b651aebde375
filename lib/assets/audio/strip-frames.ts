import { id3LengthAt, skipLeadingTags, skipTrailingTags } from './edge-tags';

/** MP3's rates, in kbit/s and in Hz. MPEG 2 halves the sample rates, and MPEG 2.5 halves them again. */
const MPEG1_BIT_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_BIT_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const SAMPLE_RATES = [44_100, 48_000, 32_000];
const ADTS_HEADER_BYTES = 7;
/** This many frames in a row are sound, and not some bytes of a cover that look like a header. */
const FRAMES_IN_A_RUN = 3;

/** The length of the frame that starts here, or zero. */
type FrameLength = (file: Buffer, at: number) => number;

const mp3FrameLength: FrameLength = (file, at) => {
  const [second, third] = [file[at + 1] ?? 0, file[at + 2] ?? 0];
  if (file[at] !== 0xff || (second & 0xe6) !== 0xe2) return 0;
  const version = (second >> 3) & 3;
  const isMpeg1 = version === 3;
  const bitRate = (isMpeg1 ? MPEG1_BIT_RATES : MPEG2_BIT_RATES)[third >> 4];
  const sampleRate = SAMPLE_RATES[(third >> 2) & 3];
  if (!bitRate || !sampleRate || version === 1) return 0;
  return (
    Math.floor(((version === 0 ? 288_000 : 144_000) * bitRate) / sampleRate) + ((third >> 1) & 1)
  );
};

const aacFrameLength: FrameLength = (file, at) => {
  if (at + ADTS_HEADER_BYTES > file.length || (file.readUInt16BE(at) & 0xfff6) !== 0xfff0) return 0;
  const length = (file.readUIntBE(at + 3, 3) >> 5) & 0x1fff;
  return length < ADTS_HEADER_BYTES ? 0 : length;
};

/** The runs of frames. Files that were joined have tags between those too. */
function* runsIn(sound: Buffer, lengthAt: FrameLength): Generator<Buffer> {
  for (let at = 0; at < sound.length;) {
    let [end, frames] = [at, 0];
    for (let length; (length = lengthAt(sound, end)) > 0; frames++) end += length;
    if (frames >= FRAMES_IN_A_RUN || at === 0) {
      yield sound.subarray(at, end);
      at = end;
    } else at += id3LengthAt(sound, at) || 1;
  }
}

function keepFrames(file: Buffer, lengthAt: FrameLength): Buffer {
  const sound = skipTrailingTags(file);
  // A "free format" MP3 does not say how long its frames are.
  return lengthAt(sound, 0) === 0 ? sound : Buffer.concat([...runsIn(sound, lengthAt)]);
}

export const stripMp3 = (file: Buffer): Buffer => keepFrames(file, mp3FrameLength);
export const stripAac = (file: Buffer): Buffer => keepFrames(file, aacFrameLength);

/** 0 for an encoder's first frame, which has notes in place of sound, behind up to 32 empty bytes. */
function mp3FrameSeconds(run: Buffer, at: number): number {
  const [second, third] = [run[at + 1] ?? 0, run[at + 2] ?? 0];
  if (/^\0+(Xing|Info|VBRI)/.test(run.toString('latin1', at + 6, at + 42))) return 0;
  // MPEG 2 has half the samples at half the rate, and MPEG 2.5 as many at a quarter of it.
  const samples = ((second >> 3) & 3) === 0 ? 2304 : 1152;
  return samples / (SAMPLE_RATES[(third >> 2) & 3] ?? Infinity);
}

/**
 * The length of the whole frames that an MP3 has, or undefined for "free format". Its header tells
 * a wrong one if it was cut off or joined, and a stream has only a first bit rate to guess from.
 */
export function mp3Seconds(file: Buffer): number | undefined {
  const sound = skipTrailingTags(skipLeadingTags(file));
  if (mp3FrameLength(sound, 0) === 0) return undefined;
  let seconds = 0;
  for (const run of runsIn(sound, mp3FrameLength)) {
    for (let at = 0, length; (length = mp3FrameLength(run, at)) > 0; at += length)
      if (at + length <= run.length) seconds += mp3FrameSeconds(run, at);
  }
  return seconds;
}
