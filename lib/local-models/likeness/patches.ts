import { FEATURES, PATCH_PIXELS, type Network, type Pixels } from './network';
import partWeights from './part-weights.json';
import { crop, type Box } from './picture';

/** `hair` takes in a hat and the back of a head, and `other` bare limbs and shoes. */
export const PARTS = ['background', 'hair', 'face', 'top', 'bottom', 'other'] as const;
export type Part = (typeof PARTS)[number];

export interface Patch {
  /** Of length 1, so that the product of two is their cosine. */
  features: Float32Array;
  /** How much of the patch each part covers. They add up to 1. */
  shares: Record<Part, number>;
}

/** What the network makes of one box of a picture. */
export interface Grid {
  box: Box;
  pixels: Pixels;
  columns: number;
  rows: number;
  patches: Patch[];
}

export async function readGrid(
  network: Network,
  picture: Pixels,
  box: Box,
  patchCount: number,
): Promise<Grid> {
  const pixels = await crop(picture, box, patchCount);
  const tokens = await network(pixels);
  const [columns, rows] = [pixels.width / PATCH_PIXELS, pixels.height / PATCH_PIXELS];
  const patches = Array.from({ length: columns * rows }, (_, index) => {
    const features = toUnit(tokens.subarray((index + 1) * FEATURES, (index + 2) * FEATURES));
    return { features, shares: sharesOf(features) };
  });
  return { box, pixels, columns, rows, patches };
}

/** A linear classifier, which `test/bench/likeness-parts.bench.ts` fits. */
function sharesOf(features: Float32Array): Patch['shares'] {
  const odds = PARTS.map((part) => {
    const { bias, weights } = partWeights[part];
    return Math.exp(bias + dot(features, weights));
  });
  const total = sum(odds);
  const entries = PARTS.map((part, index) => [part, odds[index]! / total]);
  return Object.fromEntries(entries) as Patch['shares'];
}

export const sum = (values: number[]): number => values.reduce((total, one) => total + one, 0);

export function dot(one: Float32Array, other: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < one.length; index++) total += one[index]! * other[index]!;
  return total;
}

export function toUnit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}
