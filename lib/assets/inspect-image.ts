import sharp from 'sharp';
import { AppError, invalidField } from '@/lib/platform/errors';
import { sha256 } from '@/lib/platform/ids';
import { MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS } from '@/lib/platform/limits';

export interface ImageFacts {
  mimeType: string;
  width: number;
  height: number;
  bytes: number;
  sha256: string;
}

/** By signature, so that no other decoder (SVG, PDF) ever sees bytes from outside. */
function mimeTypeOf(bytes: Buffer): string | undefined {
  const head = bytes.toString('latin1', 0, 12);
  if (head.startsWith('\x89PNG\r\n\x1a\n')) return 'image/png';
  if (head.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  if (head.startsWith('RIFF') && head.endsWith('WEBP')) return 'image/webp';
  return undefined;
}

function damaged(): never {
  throw invalidField('', 'The picture is damaged or cut short.');
}

/** Types a picture by its bytes, and proves that all of it decodes. */
export async function inspectImage(bytes: Buffer): Promise<ImageFacts> {
  if (bytes.length > MAX_IMAGE_BYTES) {
    throw new AppError(
      'too_large',
      `The picture is over the limit of ${MAX_IMAGE_BYTES / 2 ** 20} MB.`,
    );
  }
  const mimeType = mimeTypeOf(bytes);
  if (!mimeType) throw invalidField('', 'The file is not a PNG, JPEG or WebP picture.');
  const image = sharp(bytes, { failOn: 'error', limitInputPixels: false });
  const { width, height } = (await image.metadata().catch(damaged)).autoOrient;
  if (width * height > MAX_IMAGE_PIXELS) {
    throw new AppError(
      'too_large',
      `The picture is over the limit of ${MAX_IMAGE_PIXELS / 1e6} million pixels.`,
    );
  }
  // A file that was cut short still has a good header.
  await image.resize(8, 8, { fit: 'fill' }).raw().toBuffer().catch(damaged);
  return { mimeType, width, height, bytes: bytes.length, sha256: sha256(bytes) };
}
