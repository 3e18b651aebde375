import type { MediumName } from '@/lib/rules/asset-fields';
import { MAX_AUDIO_BYTES, MAX_IMAGE_BYTES } from '@/lib/rules/limits';
import { inspectAudio } from './audio/prepare-audio';
import { inspectImage } from './inspect-image';

/** What an asset's row says of its file. */
export interface FileFacts {
  mimeType: string;
  bytes: number;
  sha256: string;
  /** 0 for a file with no picture. */
  width: number;
  height: number;
  durationMs?: number | null;
}

export interface Medium {
  /** Also an asset's `kind`. */
  name: MediumName;
  idPrefix: 'img' | 'aud';
  maxBytes: number;
  /** Its files are served under /api/<route>/. */
  route: string;
  /** Types a file by its bytes. Throws an AppError that says why it cannot be used. */
  inspect(bytes: Buffer): Promise<FileFacts>;
}

export const MEDIA: Record<Medium['name'], Medium> = {
  image: {
    name: 'image',
    idPrefix: 'img',
    maxBytes: MAX_IMAGE_BYTES,
    route: 'images',
    inspect: inspectImage,
  },
  audio: {
    name: 'audio',
    idPrefix: 'aud',
    maxBytes: MAX_AUDIO_BYTES,
    route: 'audio',
    inspect: inspectAudio,
  },
};

export function mediumOfAsset(assetId: string): Medium {
  return Object.values(MEDIA).find(({ idPrefix }) => assetId.startsWith(idPrefix)) ?? MEDIA.image;
}
