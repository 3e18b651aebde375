import sharp from 'sharp';
import { PATCH_PIXELS, type Pixels } from './network';

/** Enough for the head of a small figure. The network sees a few hundred pixels a side. */
const LONGEST_SIDE = 1280;

/** A part of a picture, in its pixels. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Upright, in sRGB, and on white where the file is transparent. */
export async function decode(bytes: Uint8Array): Promise<Pixels> {
  const { data, info } = await sharp(bytes, { autoOrient: true })
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { rgb: data, width: info.width, height: info.height };
}

export const wholeOf = ({ width, height }: Pixels): Box => ({ left: 0, top: 0, width, height });

/** The box with a margin around it, in whole pixels and inside the picture. */
export function widen(box: Box, margin: number, picture: Pixels): Box {
  const left = Math.max(0, Math.floor(box.left - margin));
  const top = Math.max(0, Math.floor(box.top - margin));
  return {
    left,
    top,
    width: Math.min(picture.width, Math.ceil(box.left + box.width + margin)) - left,
    height: Math.min(picture.height, Math.ceil(box.top + box.height + margin)) - top,
  };
}

/** The box, enlarged or reduced to about this many patches, whatever its shape. */
export async function crop(picture: Pixels, box: Box, patches: number): Promise<Pixels> {
  const within = (count: number) => Math.min(patches, Math.max(1, Math.round(count)));
  const columns = within(Math.sqrt((patches * box.width) / box.height));
  const size = { width: columns * PATCH_PIXELS, height: within(patches / columns) * PATCH_PIXELS };
  const raw = { width: picture.width, height: picture.height, channels: 3 } as const;
  const rgb = await sharp(picture.rgb, { raw })
    .extract(box)
    .resize({ ...size, fit: 'fill' })
    .raw()
    .toBuffer();
  return { rgb, ...size };
}
