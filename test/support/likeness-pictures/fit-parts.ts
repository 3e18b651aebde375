import sharp from 'sharp';
import { FEATURES, type Network } from '@/lib/local-models/likeness/network';
import { dot, PARTS, readGrid, sum } from '@/lib/local-models/likeness/patches';
import { wholeOf, widen, type Box } from '@/lib/local-models/likeness/picture';
import { seededRandom, type Random } from '@/lib/sketch/random';
import {
  animal,
  anyColour,
  doodle,
  FACE,
  HAIR,
  HEAD,
  inkedPerson,
  LABELS,
  NONE,
  sketchedPerson,
  type Cutout,
} from './cutouts';
import { anyPlacing, busyBackdrop, place, plainBackdrop, SHAPES, type Frame } from './frames';
import { BUILDS, listSet, readCutout, STANDING, TUNING } from './labelled-set';

/** A patch's features, and how much of it has each label. */
export interface Example {
  features: Float32Array;
  labelled: number[];
}

async function several<T>(count: number, make: () => Promise<T>) {
  const made: T[] = [];
  while (made.length < count) made.push(await make());
  return made;
}

/** Patches of made-up frames, seen whole, around a figure and around a head, as measuring sees them. */
export async function collectExamples(network: Network, frameCount: number): Promise<Example[]> {
  const random = seededRandom(1);
  const set = listSet();
  const drawn = TUNING.flatMap((name) =>
    set[name].slice(0, STANDING).map((file) => readCutout(file, BUILDS[name])),
  );
  const cutouts = [
    ...(await several(80, () => sketchedPerson(random))),
    ...(await several(36, () => inkedPerson(random))),
    ...(await several(30, () => doodle(random))),
    ...(await several(18, () => animal(random))),
    ...(await Promise.all(drawn)),
  ];
  const backdrops = await several(60, () => busyBackdrop(random));
  const examples: Example[] = [];
  for (let count = 0; count < frameCount; count++) {
    const { frame, boxes } = await stage(random, backdrops, cutouts);
    const picture = { ...frame, rgb: await restyle(random, frame) };
    for (const [box, patchCount] of boxes) {
      const { columns, rows, patches } = await readGrid(network, picture, box, patchCount);
      patches.forEach(({ features }, index) => {
        const [width, height] = [box.width / columns, box.height / rows];
        const [left, top] = [
          box.left + (index % columns) * width,
          box.top + Math.floor(index / columns) * height,
        ];
        const labelled = labelsIn(frame, { left, top, width, height });
        // Most of a whole frame is background, which would outweigh the figures.
        if (labelled[NONE] < 1 || random.chance(0.5)) examples.push({ features, labelled });
      });
    }
  }
  return examples;
}

async function stage(random: Random, backdrops: Frame[], cutouts: Cutout[]) {
  let frame = random.chance(0.2)
    ? plainBackdrop(random.pick(['#ffffff', anyColour(random)]), random.pick(SHAPES))
    : random.pick(backdrops);
  let last = frame;
  for (let count = random.pick([1, 1, 2, 3]); count > 0; count--) {
    const cutout = random.pick(cutouts);
    const at = anyPlacing(random, frame, cutout);
    at.height *= random.pick([1, 1, 1, 1, 0.6, 2.5]);
    if (at.height > 1) at.top = random.between(-0.08, 0.1);
    last = await place({ ...frame, labels: new Uint8Array(frame.labels.length) }, cutout, at);
    frame = { ...last, labels: last.labels.map((label, pixel) => label || frame.labels[pixel]) };
  }
  const boxes: [Box, number][] = [[wholeOf(frame), 200]];
  const around = (isWanted: (label: number) => boolean, patchCount: number) => {
    const box = boundsOf(last, isWanted);
    const margin = box && Math.sqrt(box.width * box.height) * random.between(0.08, 0.35);
    if (box) boxes.push([widen(box, margin, frame), patchCount]);
  };
  around((label) => label !== NONE, 96);
  around((label) => [HAIR, FACE, HEAD].includes(label), 49);
  return { frame, boxes };
}

/** Other colours, light, grain and sharpness, so that the classifier leans on none of them. */
function restyle(random: Random, { rgb, width, height }: Frame): Promise<Buffer> {
  const grain = random.pick([0, 0, 12, 40]);
  const [slope, shade] = [random.between(0.003, 0.03), random.pick([0, 0, 0.3, 0.5])];
  const lit = rgb.map((value, at) => {
    const light = 1 - (shade * (1 + Math.sin(slope * (((at / 3) % width) + at / 3 / width)))) / 2;
    return Math.min(255, Math.max(0, value * light + (grain && random.between(-grain, grain))));
  });
  return sharp(lit, { raw: { width, height, channels: 3 } })
    .modulate({
      hue: random.pick([0, 0, 0, 90, 180, 270]),
      saturation: random.pick([1, 1, 1, 0.5, 0]),
    })
    .blur(random.chance(0.25) && random.between(0.6, 2))
    .raw()
    .toBuffer();
}

function boundsOf({ labels, width }: Frame, isWanted: (label: number) => boolean): Box | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  labels.forEach((label, pixel) => {
    if (!label || !isWanted(label)) return;
    left = Math.min(left, pixel % width);
    right = Math.max(right, pixel % width);
    bottom = Math.floor(pixel / width);
    top = Math.min(top, bottom);
  });
  if (right > left && bottom > top) return { left, top, width: right - left, height: bottom - top };
}

function labelsIn({ labels, width }: Frame, box: Box): number[] {
  const shares = LABELS.map(() => 0);
  for (let point = 0; point < 64; point++) {
    const x = Math.floor(box.left + (((point % 8) + 0.5) / 8) * box.width);
    const y = Math.floor(box.top + (((point >> 3) + 0.5) / 8) * box.height);
    shares[labels[y * width + x]] += 1 / 64;
  }
  return shares;
}

/** Softmax regression by stochastic gradient descent. A label of several parts accepts any of them. */
export function fitParts(examples: Example[], decay = 1e-5) {
  const random = seededRandom(2);
  const fitted = PARTS.map(() => ({ bias: 0, weights: new Float32Array(FEATURES) }));
  const accepted = LABELS.map((parts) => PARTS.map((part) => Number(parts.includes(part))));
  const steps = examples.length * 8;
  for (let step = 0; step < steps; step++) {
    const { features, labelled } = random.pick(examples);
    const rate = 0.5 * (1 - step / steps);
    const odds = fitted.map(({ bias, weights }) => Math.exp(bias + dot(features, weights)));
    const total = sum(odds);
    const errors = odds.map((one) => one / total);
    labelled.forEach((share, label) => {
      if (share === 0) return;
      const within = odds.map((one, part) => one * accepted[label][part]);
      const scale = share / sum(within);
      within.forEach((one, part) => (errors[part] -= one * scale));
    });
    fitted.forEach((part, index) => {
      const [kept, moved] = [1 - rate * decay, rate * errors[index]];
      part.bias -= moved / 10;
      for (let at = 0; at < FEATURES; at++)
        part.weights[at] = part.weights[at] * kept - moved * features[at];
    });
  }
  const round = (value: number) => Number(value.toFixed(2));
  return Object.fromEntries(
    PARTS.map((part, index) => [
      part,
      { bias: round(fitted[index].bias), weights: Array.from(fitted[index].weights, round) },
    ]),
  );
}
