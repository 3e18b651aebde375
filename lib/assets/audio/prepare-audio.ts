import { subtle } from 'node:crypto';
import { invalidField } from '@/lib/rules/errors';
import type { ImageFacts } from '../inspect-image';
import { AUDIO_FORMATS } from './audio.contract';
import { skipLeadingTags } from './edge-tags';
import { mp3Seconds } from './strip-frames';
import { stripTags, wavSeconds, type AudioType } from './strip-tags';

export interface PreparedAudio {
  bytes: Buffer;
  facts: ImageFacts & { kind: 'audio'; durationMs: number | null };
}

/** An MP4 says what each of its tracks is in a `hdlr` box. HEIC and AVIF are MP4s without sound. */
function hasTrack(file: Buffer, kind: 'soun' | 'vide'): boolean {
  return file.includes(`hdlr\0\0\0\0\0\0\0\0${kind}`, 0, 'latin1');
}

/** MP3 and AAC have no signature but the header of their first frame. */
function frameType([first = 0, second = 0, third = 0]: Buffer): AudioType | undefined {
  if (first !== 0xff) return undefined;
  if ((second & 0xf6) === 0xf0) return 'audio/aac';
  const isLayerThree = (second & 0xe6) === 0xe2 && (second & 0x18) !== 0x08;
  const hasRates = third >> 4 !== 15 && (third & 0x0c) !== 0x0c;
  return isLayerThree && hasRates ? 'audio/mpeg' : undefined;
}

function typeOf(file: Buffer): AudioType | undefined {
  const sound = skipLeadingTags(file);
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

function requireAudioType(file: Buffer): AudioType {
  if (file.length === 0) throw invalidField('', 'The file is empty.');
  const mimeType = typeOf(file);
  if (!mimeType) throw invalidField('', `This is not an ${AUDIO_FORMATS} file.`);
  return mimeType;
}

/** A take is charged by its length, so that is measured where a header can tell a false one. */
function measuredSeconds(file: Buffer, mimeType: AudioType): number | undefined {
  if (mimeType === 'audio/mpeg') return mp3Seconds(file);
  return mimeType === 'audio/wav' ? wavSeconds(file) : undefined;
}

/** A sound is typed by its first bytes, never by its name. */
export async function inspectAudio(bytes: Buffer): Promise<PreparedAudio['facts']> {
  const mimeType = requireAudioType(bytes);
  const seconds = measuredSeconds(bytes, mimeType);
  const { parseBuffer } = await import('music-metadata');
  const format = await parseBuffer(bytes, { mimeType }, { duration: seconds === undefined }).then(
    (metadata) => metadata.format,
    () => undefined,
  );
  if (!format?.sampleRate || seconds === 0)
    throw invalidField('', 'The file is damaged: no sound is found in it.');
  const durationMs = Math.round((seconds ?? format.duration ?? 0) * 1000);
  // Off the main thread, which a long track would hold up.
  const digest = await subtle.digest('SHA-256', bytes as Buffer<ArrayBuffer>);
  return {
    kind: 'audio',
    mimeType,
    durationMs: durationMs > 0 && durationMs < 2 ** 31 ? durationMs : null,
    width: 0,
    height: 0,
    bytes: bytes.length,
    sha256: Buffer.from(digest).toString('hex'),
  };
}

/** What to store for an uploaded track: its sound without its tags. */
export async function prepareAudio(file: Buffer): Promise<PreparedAudio> {
  const bytes = stripTags(file, requireAudioType(file));
  return { bytes, facts: await inspectAudio(bytes) };
}
