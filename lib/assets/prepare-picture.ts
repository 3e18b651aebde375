import sharp from 'sharp';
import { inspectImage, type ImageFacts } from './inspect-image';

/** Cameras store a picture sideways with a note to turn it, and models ignore the note. */
async function turnUpright(bytes: Buffer): Promise<Buffer> {
  const image = sharp(bytes, { failOn: 'error' });
  const { orientation = 1, format } = await image.metadata();
  if (orientation <= 1) return bytes;
  return image
    .autoOrient()
    .toFormat(format, format === 'png' ? {} : { quality: 95 })
    .toBuffer();
}

/** The bytes to store for an upload: the file itself, unless it has to be turned. */
export async function preparePicture(given: Buffer): Promise<{ bytes: Buffer; facts: ImageFacts }> {
  const facts = await inspectImage(given);
  const bytes = await turnUpright(given);
  return { bytes, facts: bytes === given ? facts : await inspectImage(bytes) };
}
