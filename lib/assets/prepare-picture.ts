import type { Metadata, Sharp } from 'sharp';
import { invalidField } from '@/lib/platform/errors';
import { MAX_IMAGE_BYTES } from '@/lib/platform/limits';
import { mayHoldLocation, xmpNamesPlace } from './find-location';
import {
  damaged,
  formatOf,
  inspectImage,
  isStorable,
  openImage,
  readHeader,
  requireImageSize,
  type ImageFacts,
  type ImageFormat,
} from './inspect-image';
import { openHeif } from './open-heif';
import { pngChunks } from './png-chunks';

export interface PreparedPicture {
  bytes: Buffer;
  facts: ImageFacts;
}

const QUALITY = 95;
/** The many sRGB profiles differ by rounding, out of 255. */
const SAME_COLOUR_WITHIN = 2;

function isAnimatedPng(bytes: Buffer): boolean {
  for (const { type } of pngChunks(bytes)) {
    if (type === 'acTL' || type === 'IDAT') return type === 'acTL';
  }
  return false;
}

/** A profile's name proves nothing, so this looks at what it does. Models ignore profiles. */
async function profileChangesColours(bytes: Buffer): Promise<boolean> {
  const sample = (ignoreIcc: boolean): Promise<Buffer> =>
    openImage(bytes, { ignoreIcc })
      .resize(64, 64, { fit: 'fill', kernel: 'nearest' })
      .raw()
      .toBuffer()
      .catch(damaged);
  const [meant, plain] = await Promise.all([sample(false), sample(true)]);
  return meant.some((value, index) => Math.abs(value - (plain[index] ?? 0)) > SAME_COLOUR_WITHIN);
}

async function needsChange(bytes: Buffer, format: ImageFormat, header: Metadata): Promise<boolean> {
  const { orientation = 1, pages = 1, space, hasProfile } = header;
  return (
    !isStorable(format) ||
    // Cameras store a picture sideways with a note to turn it, and models ignore the note.
    orientation > 1 ||
    pages > 1 ||
    (format === 'png' && isAnimatedPng(bytes)) ||
    (space !== 'srgb' && space !== 'b-w') ||
    mayHoldLocation(bytes, header) ||
    (hasProfile && (await profileChangesColours(bytes)))
  );
}

/** Photos stay lossy and drawings lossless, unless only a lossy file fits the limit. */
async function encode(image: Sharp, from: ImageFormat, hasAlpha: boolean): Promise<Buffer> {
  const isLossless = from === 'heif' ? hasAlpha : from !== 'jpeg' && from !== 'webp';
  if (isLossless) {
    const png = await image.png({ adaptiveFiltering: true }).toBuffer();
    if (png.length <= MAX_IMAGE_BYTES) return png;
  }
  const format = hasAlpha || from === 'webp' ? 'webp' : 'jpeg';
  const fine = await image.toFormat(format, { quality: QUALITY }).toBuffer();
  return fine.length <= MAX_IMAGE_BYTES ? fine : image.toFormat(format, { quality: 75 }).toBuffer();
}

/** sharp reads the first frame, writes 8-bit sRGB, and drops the metadata. */
async function convert(bytes: Buffer, format: ImageFormat, header: Metadata): Promise<Buffer> {
  const image = format === 'heif' ? await openHeif(bytes, header) : openImage(bytes).autoOrient();
  // A sketch carries its look there.
  const xmp = header.xmpAsString;
  if (xmp && format === 'png' && !xmpNamesPlace(xmp)) image.withXmp(xmp);
  return encode(image, format, header.hasAlpha).catch(damaged);
}

/** What to store for a creator's picture: the file itself, if a model can take it as it is. */
export async function preparePicture(given: Buffer): Promise<PreparedPicture> {
  requireImageSize(given);
  const format = formatOf(given);
  if (!format)
    throw invalidField('', 'The file is not a PNG, JPEG, WebP, AVIF, GIF, TIFF or HEIC picture.');
  const header = await readHeader(given);
  const bytes = (await needsChange(given, format, header))
    ? await convert(given, format, header)
    : given;
  return { bytes, facts: await inspectImage(bytes) };
}
