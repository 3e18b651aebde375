import { riffChunks, riffFile, type RiffChunk } from '../riff';
import { skipLeadingTags, skipTrailingTags } from './edge-tags';
import { stripAac, stripMp3 } from './strip-frames';
import { stripMp4 } from './strip-mp4';
import { stripOgg } from './strip-ogg';

const WAV_CHUNKS = ['fmt ', 'fact', 'data'];
const UNKNOWN_LENGTH = 0xffffffff;
/** Where an RF64 file, a WAV with all its lengths in its first chunk, has the length of its sound. */
const RF64_LENGTH_AT = 28;
const WAV_BYTE_RATE_AT = 8;
/** PCM, floating point, A-law, µ-law, and the "extensible" header of PCM with more bits or channels. */
const UNCOMPRESSED_WAV_FORMATS = [1, 3, 6, 7, 0xfffe];

const [FLAC_STREAM_INFO, FLAC_SEEK_TABLE, FLAC_LAST_BLOCK] = [0, 3, 0x80];

function soundChunksOf(file: Buffer): Map<string, RiffChunk> {
  const isRf64 = file.toString('latin1', 0, 16).endsWith('ds64') && file.length >= 36;
  const lengthOf = (type: string, stated: number): number => {
    if (type !== 'data' || (stated !== 0 && stated !== UNKNOWN_LENGTH)) return stated;
    // A recorder that writes to a pipe cannot go back to fill it in.
    return (isRf64 && Number(file.readBigUInt64LE(RF64_LENGTH_AT))) || file.length;
  };
  const chunks = new Map<string, RiffChunk>();
  for (const chunk of riffChunks(skipTrailingTags(file), lengthOf)) {
    if (WAV_CHUNKS.includes(chunk.type) && !chunks.has(chunk.type)) chunks.set(chunk.type, chunk);
  }
  return chunks;
}

function stripWav(file: Buffer): Buffer {
  const chunks = soundChunksOf(file);
  return riffFile('WAVE', chunks.has('data') ? [...chunks.values()] : []);
}

/** By the samples that a WAV has, since one that was streamed states a false length. */
export function wavSeconds(file: Buffer): number | undefined {
  const chunks = soundChunksOf(skipLeadingTags(file));
  const [format, samples] = [chunks.get('fmt ')?.data, chunks.get('data')?.data];
  if (!format || format.length < WAV_BYTE_RATE_AT + 4 || !samples?.length) return 0;
  const bytesPerSecond = format.readUInt32LE(WAV_BYTE_RATE_AT);
  const isUncompressed = UNCOMPRESSED_WAV_FORMATS.includes(format.readUInt16LE(0));
  return isUncompressed && bytesPerSecond > 0 ? samples.length / bytesPerSecond : undefined;
}

function stripFlac(file: Buffer): Buffer {
  const kept = new Map<number, Buffer>();
  let at = 'fLaC'.length;
  for (let isLast = false; !isLast && at + 4 <= file.length;) {
    const type = file.readUInt8(at) & ~FLAC_LAST_BLOCK;
    isLast = type !== file.readUInt8(at);
    const block = file.subarray(at, (at += 4 + file.readUIntBE(at + 1, 3)));
    if (type === FLAC_STREAM_INFO || type === FLAC_SEEK_TABLE) kept.set(type, block.subarray(1));
  }
  const blocks = [...kept].flatMap(([type, rest], index) => [
    Buffer.from([index === kept.size - 1 ? type | FLAC_LAST_BLOCK : type]),
    rest,
  ]);
  return Buffer.concat([file.subarray(0, 4), ...blocks, skipTrailingTags(file.subarray(at))]);
}

const STRIPPERS = {
  'audio/wav': stripWav,
  'audio/flac': stripFlac,
  'audio/ogg': stripOgg,
  'audio/mp4': stripMp4,
  'audio/mpeg': stripMp3,
  'audio/aac': stripAac,
};
export type AudioType = keyof typeof STRIPPERS;

/** The same sound, not re-encoded, without titles, names, covers, chapters, dates or places. */
export function stripTags(file: Buffer, mimeType: AudioType): Buffer {
  return STRIPPERS[mimeType](skipLeadingTags(file));
}
