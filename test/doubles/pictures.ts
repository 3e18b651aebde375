import { createHash } from 'node:crypto';
import sharp from 'sharp';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** A small picture whose colour, and so its checksum, follows from `name`. */
export function picture(name: string, { width = 64, height = 64, format = 'png' } = {}) {
  const background = `#${sha256(name).slice(0, 6)}`;
  return sharp({ create: { width, height, channels: 3, background } })
    .toFormat(format)
    .toBuffer();
}
