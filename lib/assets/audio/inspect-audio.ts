import { invalidField } from '@/lib/platform/errors';
import { AUDIO_FORMATS } from './audio.contract';

const ID3_HEADER_BYTES = 10;

/** Tags come before the sound, sometimes several, with a cover inside and padding behind. */
function skipTags(file: Buffer): Buffer {
  let at = 0;
  while (file.toString('latin1', at, at + 3) === 'ID3' && at + ID3_HEADER_BYTES <= file.length) {
    const size = file.subarray(at + 6, at + 10).reduce((sum, byte) => sum * 128 + (byte & 127), 0);
    const hasFooter = (file[at + 5]! & 0x10) !== 0;
    at += ID3_HEADER_BYTES * (hasFooter ? 2 : 1) + size;
    while (file[at] === 0) at++;
  }
  return file.subarray(at);
}

/** An MP4 says what each of its tracks is in a `hdlr` box. HEIC and AVIF are MP4s without sound. */
function hasTrack(file: Buffer, kind: 'soun' | 'vide'): boolean {
  return file.includes(`hdlr\0\0\0\0\0\0\0\0${kind}`, 0, 'latin1');
}

/** MP3 and AAC have no signature but the header of their first frame. */
function frameType([first = 0, second = 0, third = 0]: Buffer): string | undefined {
  if (first !== 0xff) return undefined;
  if ((second & 0xf6) === 0xf0) return 'audio/aac';
  const isLayerThree = (second & 0xe6) === 0xe2 && (second & 0x18) !== 0x08;
  const hasRates = third >> 4 !== 15 && (third & 0x0c) !== 0x0c;
  return isLayerThree && hasRates ? 'audio/mpeg' : undefined;
}

function typeOf(file: Buffer): string | undefined {
  const sound = skipTags(file);
  const start = sound.toString('latin1', 0, 64);
  if (/^(RIFF|RF64).{4}WAVE/s.test(start)) return 'audio/wav';
  if (start.startsWith('fLaC')) return 'audio/flac';
  if (/^OggS.{24,}(\x01vorbis|OpusHead|\x7fFLAC)/s.test(start)) return 'audio/ogg';
  if (start.startsWith('ftyp', 4)) {
    if (hasTrack(sound, 'vide'))
      throw invalidField('', 'This is a video. Export its sound alone, and upload that.');
    return hasTrack(sound, 'soun') ? 'audio/mp4' : undefined;
  }
  return frameType(sound);
}

/** The type of a track, by its first bytes and never by its name, and its length if the file tells. */
export async function inspectAudio(
  file: Buffer,
): Promise<{ mimeType: string; durationMs: number | null }> {
  if (file.length === 0) throw invalidField('', 'The file is empty.');
  const mimeType = typeOf(file);
  if (!mimeType) throw invalidField('', `This is not an ${AUDIO_FORMATS} file.`);
  const { parseBuffer } = await import('music-metadata');
  const format = await parseBuffer(file, { mimeType }, { duration: true, skipCovers: true }).then(
    (metadata) => metadata.format,
    () => undefined,
  );
  if (!format?.sampleRate) throw invalidField('', 'The file is damaged: no sound is found in it.');
  const durationMs = Math.round((format.duration ?? 0) * 1000);
  return { mimeType, durationMs: durationMs > 0 && durationMs < 2 ** 31 ? durationMs : null };
}
