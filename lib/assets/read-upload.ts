import sharp from 'sharp';
import { AppError, invalidField } from '@/lib/platform/errors';
import { inspectImage, type ImageFacts } from './inspect-image';

/** Node's decoder skips what it does not know, which would turn a mistake into a damaged file. */
function decodeBase64(text: string): Buffer {
  const payload = text.trimStart().replace(/^data:[^,]{0,200};base64,/i, '');
  if (/[^\w+/=\s-]/.test(payload)) throw invalidField('contentBase64', 'is not base64');
  return Buffer.from(payload, 'base64');
}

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
export async function readUpload(
  fileName: string,
  contentBase64: string,
): Promise<{ bytes: Buffer; facts: ImageFacts }> {
  const given = decodeBase64(contentBase64);
  try {
    const facts = await inspectImage(given);
    const bytes = await turnUpright(given);
    return { bytes, facts: bytes === given ? facts : await inspectImage(bytes) };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const fields = [{ path: 'contentBase64', message: error.message }];
    throw new AppError(error.code, `${fileName}: ${error.message}`, { fields });
  }
}
