import sharp, { type Metadata, type Sharp, type SharpOptions } from 'sharp';
import { sha256 } from '@/lib/platform/ids';
import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS } from '@/lib/rules/limits';
import { inspectInTurn } from './memory';

export interface ImageFacts {
  mimeType: string;
  width: number;
  height: number;
  bytes: number;
  sha256: string;
}

const SIGNATURES = [
  ['png', /^\x89PNG\r\n\x1a\n/],
  ['jpeg', /^\xff\xd8\xff/],
  ['webp', /^RIFF[^]{4}WEBP/],
  ['gif', /^GIF8[79]a/],
  ['tiff', /^(II[*+]\0|MM\0[*+])/],
  ['heif', /^[^]{4}ftyp(avi[fs]|he[iv][cxms]|m[is]f1)/],
] as const;
export type ImageFormat = (typeof SIGNATURES)[number][0];

/** By signature, so that no other decoder (SVG, PDF) ever sees bytes from outside. */
export function formatOf(bytes: Buffer): ImageFormat | undefined {
  const head = bytes.toString('latin1', 0, 12);
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}

/** The formats that every provider and browser takes. */
export function isStorable(format: ImageFormat | undefined): format is 'png' | 'jpeg' | 'webp' {
  return format === 'png' || format === 'jpeg' || format === 'webp';
}

export function requireStorable(bytes: Buffer): ImageFormat {
  const format = formatOf(bytes);
  if (isStorable(format)) return format;
  throw invalidField('', 'The file is not a PNG, JPEG or WebP picture.');
}

export function damaged(): never {
  throw invalidField('', 'The picture is damaged or cut short.');
}

/** The pixel limit is checked by `readHeader`, which can name it. */
export function openImage(bytes: Buffer, options?: SharpOptions): Sharp {
  return sharp(bytes, { failOn: 'error', limitInputPixels: false, ...options });
}

export function requireImageSize(bytes: Buffer): void {
  if (bytes.length <= MAX_IMAGE_BYTES) return;
  throw new AppError(
    'too_large',
    `The picture is over the limit of ${MAX_IMAGE_BYTES / 2 ** 20} MB.`,
  );
}

export async function readHeader(bytes: Buffer): Promise<Metadata> {
  const metadata = await openImage(bytes).metadata().catch(damaged);
  if (metadata.width * metadata.height <= MAX_IMAGE_PIXELS) return metadata;
  throw new AppError(
    'too_large',
    `The picture is over the limit of ${MAX_IMAGE_PIXELS / 1e6} million pixels.`,
  );
}

/** Reads all of the picture's data in the cheapest way, since a damaged file may have a good header. */
function decodeAll(bytes: Buffer, { format, width, height }: Metadata): Promise<Buffer> {
  const image = openImage(bytes, { ignoreIcc: true });
  // A PNG's last pixel comes after all others. JPEG and WebP decode fastest at a reduced size.
  const output =
    format === 'png'
      ? image.extract({ left: width - 1, top: height - 1, width: 1, height: 1 })
      : image.resize(8, 8, { fit: 'fill' });
  return output.raw().toBuffer();
}

/** Types a picture by its bytes, and proves that all of it decodes. */
export async function inspectImage(bytes: Buffer): Promise<ImageFacts> {
  requireImageSize(bytes);
  const format = requireStorable(bytes);
  return inspectInTurn(async () => {
    const header = await readHeader(bytes);
    const decoding = decodeAll(bytes, header).catch(damaged);
    // While sharp decodes in its own thread.
    const checksum = sha256(bytes);
    await decoding;
    const { width, height } = header.autoOrient;
    return {
      mimeType: `image/${format}`,
      width,
      height,
      bytes: bytes.length,
      sha256: checksum,
    };
  });
}
