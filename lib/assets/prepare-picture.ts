import sharp, { type Metadata, type Sharp } from 'sharp';
import { invalidField } from '@/lib/rules/errors';
import { MAX_IMAGE_BYTES } from '@/lib/rules/limits';
import { sketchSubjectIn, sketchXmp } from '@/lib/sketch/xmp';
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
import { stripJpeg } from './metadata/strip-jpeg';
import { stripPng } from './metadata/strip-png';
import { hasWebpChunk, stripWebp } from './metadata/strip-webp';
import { openHeif } from './open-heif';
import { pngChunks, withPngProfile } from './png-chunks';

export interface PreparedPicture {
  bytes: Buffer;
  facts: ImageFacts;
}

const QUALITY = 95;
/** The many sRGB profiles differ by rounding, out of 255. */
const SAME_COLOUR_WITHIN = 2;
const LEVELS = [0, 51, 102, 153, 204, 255];
const COLOUR_CHART = LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.flatMap((b) => [r, g, b])));

/** Each keeps only the parts that are known to be needed, so unknown kinds of metadata go too. */
const STRIPPERS = { png: stripPng, jpeg: stripJpeg, webp: stripWebp };

function isAnimated(bytes: Buffer, format: ImageFormat): boolean {
  if (format === 'webp') return hasWebpChunk(bytes, 'ANIM');
  if (format !== 'png') return false;
  for (const { type } of pngChunks(bytes)) {
    if (type === 'acTL' || type === 'IDAT') return type === 'acTL';
  }
  return false;
}

/** A profile's name proves nothing, so this looks at what it does to a chart. Models ignore profiles. */
async function changesColours(icc: Buffer, space: Metadata['space']): Promise<boolean> {
  const [values, channels] = space === 'b-w' ? [LEVELS, 1 as const] : [COLOUR_CHART, 3 as const];
  const raw = { width: values.length / channels, height: 1, channels };
  const chart = await sharp(Buffer.from(values), { raw }).toColourspace(space).png().toBuffer();
  const meant = await openImage(withPngProfile(chart, icc))
    .toColourspace(space)
    .raw()
    .toBuffer()
    .catch(damaged);
  return values.some((value, index) => Math.abs(value - (meant[index] ?? 0)) > SAME_COLOUR_WITHIN);
}

/** Whether the pixels would look wrong without the file's metadata. */
async function needsNewPixels(
  bytes: Buffer,
  format: ImageFormat,
  { orientation = 1, space, icc }: Metadata,
): Promise<boolean> {
  return (
    // Cameras store a picture sideways with a note to turn it, and models ignore the note.
    orientation > 1 ||
    isAnimated(bytes, format) ||
    (space !== 'srgb' && space !== 'b-w') ||
    (icc !== undefined && (await changesColours(icc, space)))
  );
}

/** Photos stay lossy and drawings lossless, unless only a lossy file fits the limit. */
async function encode(
  image: Sharp,
  given: Buffer,
  from: ImageFormat,
  { hasAlpha, chromaSubsampling }: Metadata,
): Promise<Buffer> {
  const isLossless =
    from === 'heif' ? hasAlpha : from === 'webp' ? hasWebpChunk(given, 'VP8L') : from !== 'jpeg';
  if (isLossless) {
    const exact = image.clone();
    const made = await (
      from === 'webp' ? exact.webp({ lossless: true }) : exact.png({ adaptiveFiltering: true })
    ).toBuffer();
    if (made.length <= MAX_IMAGE_BYTES) return made;
  }
  const format = hasAlpha || from === 'webp' ? 'webp' : 'jpeg';
  const detail = chromaSubsampling?.startsWith('4:4:4') ? '4:4:4' : '4:2:0';
  const fine = await image
    .toFormat(format, { quality: QUALITY, chromaSubsampling: detail })
    .toBuffer();
  return fine.length <= MAX_IMAGE_BYTES ? fine : image.toFormat(format, { quality: 75 }).toBuffer();
}

async function withoutMetadata(given: Buffer, format: ImageFormat): Promise<Buffer> {
  const header = await readHeader(given);
  // A sketch describes its subject in XMP, which later sketches read.
  const subject = sketchSubjectIn(header.xmp);
  const ownXmp = subject && sketchXmp(subject);
  if (isStorable(format) && !(await needsNewPixels(given, format, header)))
    return STRIPPERS[format](given, ownXmp);
  // sharp reads the first frame, writes 8-bit sRGB, and drops the metadata.
  const image = format === 'heif' ? await openHeif(given, header) : openImage(given).autoOrient();
  if (ownXmp) image.withXmp(ownXmp);
  return encode(image, given, format, header).catch(damaged);
}

/**
 * What to store for a creator's picture: one that a model can take, with no metadata but the
 * studio's own. Its pixels are re-encoded only where they must be.
 */
export async function preparePicture(given: Buffer): Promise<PreparedPicture> {
  requireImageSize(given);
  const format = formatOf(given);
  if (!format)
    throw invalidField('', 'The file is not a PNG, JPEG, WebP, AVIF, GIF, TIFF or HEIC picture.');
  const bytes = await withoutMetadata(given, format);
  return { bytes, facts: await inspectImage(bytes) };
}
