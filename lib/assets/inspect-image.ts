import { join } from 'node:path';
import sharp, { type Metadata, type Sharp, type SharpOptions } from 'sharp';
import { Tinypool } from 'tinypool';
import { sha256 } from '@/lib/platform/ids';
import { logError } from '@/lib/platform/log';
import { PACKAGE_ROOT } from '@/lib/platform/package-root';
import { inspectInTurn, INSPECTIONS_AT_ONCE } from '@/lib/platform/picture-turns';
import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS } from '@/lib/rules/limits';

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

let threads: Tinypool | undefined;

type Findings = Pick<ImageFacts, 'width' | 'height' | 'sha256'>;

/** In a thread, whose small heap makes the garbage cheap to collect. */
function inspectPlainPng(bytes: Buffer): Promise<Findings | undefined> {
  threads ??= new Tinypool({
    filename: join(PACKAGE_ROOT, 'lib/assets/plain-png.worker.js'),
    minThreads: INSPECTIONS_AT_ONCE,
    maxThreads: INSPECTIONS_AT_ONCE,
    execArgv: [],
  });
  // A picture that was paid for must not be lost with a thread.
  return threads.run(bytes).catch((error: unknown) => logError('A thread failed', error));
}

async function decode(bytes: Buffer): Promise<Findings> {
  const { autoOrient } = await readHeader(bytes);
  // A file that was cut short still has a good header.
  await openImage(bytes).resize(8, 8, { fit: 'fill' }).raw().toBuffer().catch(damaged);
  return { ...autoOrient, sha256: sha256(bytes) };
}

/** Types a picture by its bytes, and proves that all of it decodes. */
export async function inspectImage(bytes: Buffer): Promise<ImageFacts> {
  requireImageSize(bytes);
  const format = requireStorable(bytes);
  const findings = await inspectInTurn(
    async () => (format === 'png' && (await inspectPlainPng(bytes))) || decode(bytes),
  );
  return { mimeType: `image/${format}`, bytes: bytes.length, ...findings };
}
