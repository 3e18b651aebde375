import { availableParallelism } from 'node:os';
import { Semaphore } from 'async-mutex';
import sharp, { type Metadata, type Sharp, type SharpOptions } from 'sharp';
import { AppError, invalidField } from '@/lib/platform/errors';
import { sha256 } from '@/lib/platform/ids';
import { MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS } from '@/lib/platform/limits';
import { sizeOfPlainPng } from './plain-png';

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

/** Each takes megabytes and one of Node's four pool threads, which file writes need too. */
const inspections = new Semaphore(Math.min(availableParallelism(), 3));

async function decodedSize(bytes: Buffer): Promise<{ width: number; height: number }> {
  const { autoOrient } = await readHeader(bytes);
  // A file that was cut short still has a good header.
  await openImage(bytes).resize(8, 8, { fit: 'fill' }).raw().toBuffer().catch(damaged);
  return autoOrient;
}

/** Types a picture by its bytes, and proves that all of it decodes. */
export async function inspectImage(bytes: Buffer): Promise<ImageFacts> {
  requireImageSize(bytes);
  const format = formatOf(bytes);
  if (!isStorable(format)) throw invalidField('', 'The file is not a PNG, JPEG or WebP picture.');
  const { width, height } = await inspections.runExclusive(
    async () => (format === 'png' && (await sizeOfPlainPng(bytes))) || decodedSize(bytes),
  );
  return { mimeType: `image/${format}`, width, height, bytes: bytes.length, sha256: sha256(bytes) };
}
