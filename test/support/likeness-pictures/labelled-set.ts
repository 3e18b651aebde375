import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { BODY, FACE, HAIR, NONE, type Cutout } from './cutouts';

/** A folder for each character, of pictures on a transparent ground. See docs/likeness.md. */
export const SET_FOLDER = process.env.LIKENESS_SET;

/** Weights and thresholds were chosen with these alone. Every other character is held out. */
export const TUNING = ['ava', 'evan', 'holmes', 'ricky'];

/** Where a standing figure's brow, neck and hips are, as shares of its height (model-labelled). */
export const BUILDS = {
  ava: [0.17, 0.49, 1],
  evan: [0.19, 0.49, 1],
  holmes: [0.045, 0.155, 0.56],
  ricky: [0.16, 0.38, 0.68],
  dee: [0.08, 0.25, 0.48],
  ethan: [0.055, 0.19, 0.48],
  priya: [0.06, 0.2, 0.56],
};
/** Each character stands in this many of its first pictures. */
export const STANDING = 7;

export function listSet(): Record<string, string[]> {
  const folders = readdirSync(SET_FOLDER, { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  return Object.fromEntries(
    folders.map(({ name }) => [
      name,
      readdirSync(join(SET_FOLDER, name))
        .sort()
        .map((file) => join(SET_FOLDER, name, file)),
    ]),
  );
}

/** A line drawing is transparent inside, so what the outside cannot reach is filled with white. */
export async function readCutout(file: string, build?: number[]): Promise<Cutout> {
  const { data: rgba, info } = await sharp(file)
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const labels = new Uint8Array(width * height).fill(BODY);
  const isEdge = (pixel) =>
    pixel < width || pixel >= labels.length - width || (pixel + 1) % width < 2;
  const queue = [...labels.keys()].filter(isEdge);
  while (queue.length > 0) {
    const pixel = queue.pop();
    if (labels[pixel] !== BODY || rgba[pixel * 4 + 3] > 40) continue;
    labels[pixel] = NONE;
    queue.push(pixel - 1, pixel + 1, pixel - width, pixel + width);
  }
  labels.forEach((label, pixel) => {
    if (label === NONE) return;
    const alpha = rgba[pixel * 4 + 3] / 255;
    for (let at = pixel * 4; at < pixel * 4 + 3; at++)
      rgba[at] = rgba[at] * alpha + 255 * (1 - alpha);
    rgba[pixel * 4 + 3] = 255;
  });
  const cutout = { rgba, labels, width, height };
  if (build) labelHead(cutout, build);
  return cutout;
}

/** The head is what lies above the neck and under the hair. An open face counts from eye to eye. */
function labelHead({ rgba, labels, width, height }: Cutout, [brow, neck]: number[]) {
  const browRow = labels.subarray(Math.floor(brow * height * 0.8) * width).subarray(0, width);
  const [left, right] = [browRow.indexOf(BODY) - 25, browRow.lastIndexOf(BODY) + 25];
  for (let y = 0; y < neck * height; y++) {
    const start = y * width + Math.max(0, left);
    const row = labels.subarray(start, y * width + Math.min(width, right));
    const [first, last] = [row.indexOf(BODY), row.lastIndexOf(BODY)];
    for (let x = first; x >= 0 && x <= last; x++) {
      const isDark = row[x] === BODY && rgba[(start + x) * 4 + 1] < 130;
      const isOutermost = Math.min(x - first, last - x) < (last - first) * 0.2;
      row[x] = isDark && (y < brow * height || (isOutermost && neck < 0.4)) ? HAIR : FACE;
    }
  }
}
