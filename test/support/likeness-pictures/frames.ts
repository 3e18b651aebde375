import sharp from 'sharp';
import { drawSketch } from '@/lib/sketch/draw-sketch';
import type { Random } from '@/lib/sketch/random';
import { anyColour, drawEmoji, NONE, type Cutout } from './cutouts';

export interface Frame {
  rgb: Buffer;
  labels: Uint8Array;
  width: number;
  height: number;
}

export const SHAPES = [
  [960, 540],
  [960, 540],
  [540, 960],
  [720, 720],
  [840, 630],
];

const PLACES =
  'lounge bedroom kitchen office library shop cafe workshop corridor forest city harbour mountains castle'.split(
    ' ',
  );
const THINGS = [...'🌳🌲🏠🏢🚗🚲🪑🛋📚🕰🌵🎸📺🖼🚪🌻⛵🗄💡🧺🍎📦🏰🚂⛰☁🪟🔧'];

const times = (count: number, draw: () => string) => Array.from({ length: count }, draw).join('');

/** Shapes, lines, lettering and line drawings of things, in every colour and size. */
function drawClutter(random: Random, width: number, height: number): string {
  const { between, pick, chance } = random;
  const paint = () =>
    pick([anyColour(random), anyColour(random), anyColour(random), '#111', '#fff']);
  const size = between(30, 220);
  const outline = chance(0.5) ? `stroke="#111" stroke-width="${between(1, 5)}"` : '';
  const pieces = [
    () =>
      `<rect width="${between(10, size)}" height="${between(10, size * 1.5)}" fill="${paint()}" ${outline}/>`,
    () =>
      `<ellipse rx="${between(5, size / 2)}" ry="${between(5, size / 2)}" fill="${paint()}" ${outline}/>`,
    () =>
      `<path d="M0 0l${between(-size, size)} ${between(0, size)}h${between(-size, size)}z" fill="${paint()}"/>`,
    () =>
      `<path d="M0 0q${between(-200, 200)} ${between(-200, 200)} ${between(-400, 400)} ${between(-400, 400)}" fill="none" stroke="${paint()}" stroke-width="${between(1, 12)}"/>`,
    () =>
      `<g transform="scale(${between(0.5, 2.4)})">${drawEmoji(pick(THINGS), paint(), '#111')}</g>`,
    () =>
      `<path d="M${-width} 0H${width}" transform="rotate(${pick([0, 90, 45])})" stroke="${paint()}" stroke-width="${between(3, 30)}"/>`,
  ];
  const chosen = [pick(pieces), pick(pieces), pick(pieces)];
  return (
    `<rect width="100%" height="100%" fill="${paint()}"/>` +
    times(
      Math.round(between(40, 200)),
      () =>
        `<g transform="translate(${between(-40, width)} ${between(-40, height)})">${pick(chosen)()}</g>`,
    )
  );
}

/** A backdrop with nobody in it: one of the studio's own places, clutter, or blurred noise. */
export async function busyBackdrop(
  random: Random,
  [width, height] = random.pick(SHAPES),
): Promise<Frame> {
  const kind = random.pick(['place', 'place', 'clutter', 'clutter', 'clutter', 'noise']);
  const seed = Math.floor(random.between(0, 1e6));
  const cells = Math.round(random.between(12, 120));
  const picture =
    kind === 'place'
      ? sharp(
          await drawSketch({
            prompt: `Location: A ${random.pick(PLACES)} at ${random.pick(['noon', 'dusk', 'night'])}`,
            width,
            height,
            seed,
            references: [],
          }),
        )
      : kind === 'clutter'
        ? sharp(
            Buffer.from(
              `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${drawClutter(random, width, height)}</svg>`,
            ),
          )
        : sharp(
            new Uint8Array(cells * cells * 3).map(() => random.between(0, 256)),
            { raw: { width: cells, height: cells, channels: 3 } },
          ).resize(width, height, { fit: 'fill' });
  const rgb = await picture.removeAlpha().raw().toBuffer();
  return { rgb, labels: new Uint8Array(width * height), width, height };
}

export function plainBackdrop(colour: string, [width, height]: number[]): Frame {
  const rgb = Buffer.alloc(width * height * 3, Buffer.from(colour.slice(1), 'hex'));
  return { rgb, labels: new Uint8Array(width * height), width, height };
}

/** Where a figure goes, in shares of the frame: its middle, its top and its height. */
export interface Placing {
  x: number;
  top: number;
  height: number;
  isMirrored?: boolean;
}

/** A copy of the frame with the figure in front. What does not fit is cut off. */
export async function place(frame: Frame, cutout: Cutout, at: Placing): Promise<Frame> {
  const height = Math.round(at.height * frame.height);
  const scale = height / cutout.height;
  const width = Math.max(1, Math.round(cutout.width * scale));
  const rgba = await sharp(cutout.rgba, {
    raw: { width: cutout.width, height: cutout.height, channels: 4 },
  })
    .resize(width, height, { fit: 'fill' })
    .raw()
    .toBuffer();
  const [left, top] = [
    Math.round(at.x * frame.width - width / 2),
    Math.round(at.top * frame.height),
  ];
  const [rgb, labels] = [Buffer.from(frame.rgb), frame.labels.slice()];
  for (let y = Math.max(0, -top); y < Math.min(height, frame.height - top); y++)
    for (let x = Math.max(0, -left); x < Math.min(width, frame.width - left); x++) {
      const column = at.isMirrored ? width - 1 - x : x;
      const [from, to] = [(y * width + column) * 4, (top + y) * frame.width + left + x];
      const alpha = rgba[from + 3] / 255;
      for (let channel = 0; channel < 3; channel++)
        rgb[to * 3 + channel] += (rgba[from + channel] - rgb[to * 3 + channel]) * alpha;
      const label =
        cutout.labels[Math.floor(y / scale) * cutout.width + Math.floor(column / scale)];
      if (label > NONE) labels[to] = label;
    }
  return { ...frame, rgb, labels };
}

/** From a wide shot to one that ends at the waist, anywhere across the frame. */
export function anyPlacing(random: Random, frame: Frame, cutout: Cutout): Placing {
  const widest = ((frame.width / frame.height) * cutout.height) / cutout.width;
  const height = Math.min(
    widest,
    random.chance(0.2) ? random.between(1, 1.7) : random.between(0.35, 0.95),
  );
  const half = height / widest / 2;
  return {
    x: random.between(half, 1 - half),
    top: height > 1 ? 0.04 : random.between(0, 1 - height),
    height,
    isMirrored: random.chance(0.3),
  };
}

export const toPng = ({ rgb, width, height }: Frame) =>
  sharp(rgb, { raw: { width, height, channels: 3 } })
    .png({ compressionLevel: 1 })
    .toBuffer();
