import { polyline, type Point } from './svg';

export type Joints = readonly [root: Point, middle: Point, end: Point];

/** A tapered tube bent at one joint. Positions along it run from 0 at the root to 1 at the end. */
export interface Limb {
  /** The outline of a stretch. `left` and `right` narrow it: -1 and 1 are the two edges. */
  shape(from?: number, to?: number, left?: number, right?: number): string;
  /** An open path along a stretch, at a fixed place across it. */
  edge(from: number, to: number, across: number): string;
  /** A sliver of shadow down the left edge, which starts from nothing. */
  shadow(to?: number): string;
  /** A transform to the limb's end, with y pointing onwards. */
  tip: string;
}

const STEPS = 28;
/** How much of the limb, each side of the joint, the bend is spread over. */
const BEND = 0.13;

/** `radii` are spaced evenly from root to end. */
export function limb(joints: Joints, radii: readonly number[]): Limb {
  const [, middle, end] = joints;

  function surface(along: number, across: number): Point {
    const [x, y] = centre(joints, along);
    const [aheadX, aheadY] = centre(joints, along + 0.002);
    const reach = (across * radiusAt(radii, along)) / Math.hypot(aheadX - x, aheadY - y);
    return [x + (aheadY - y) * reach, y - (aheadX - x) * reach];
  }

  const trace = (from: number, to: number, across: number): Point[] =>
    Array.from({ length: STEPS + 1 }, (_, i) => surface(from + ((to - from) * i) / STEPS, across));
  const angle = (Math.atan2(middle[0] - end[0], end[1] - middle[1]) * 180) / Math.PI;

  return {
    shape: (from = 0, to = 1, left = -1, right = 1) =>
      `${polyline([...trace(from, to, left), ...trace(to, from, right)])}Z`,
    edge: (from, to, across) => polyline(trace(from, to, across)),
    shadow: (to = 1) =>
      `${polyline([surface(0.04, -1), ...trace(0.28, to, -0.56), ...trace(to, 0.04, -1)])}Z`,
    tip: `translate(${end[0]} ${end[1]}) rotate(${angle})`,
  };
}

function between(from: Point, to: Point, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

function centre([root, middle, end]: Joints, along: number): Point {
  const straight = (at: number): Point =>
    at < 0.5 ? between(root, middle, at * 2) : between(middle, end, at * 2 - 1);
  if (Math.abs(along - 0.5) >= BEND) return straight(along);
  const share = (along - 0.5 + BEND) / (2 * BEND);
  const into = between(straight(0.5 - BEND), middle, share);
  return between(into, between(middle, straight(0.5 + BEND), share), share);
}

/** A Catmull-Rom curve through the radii, so that the taper has no kinks. */
function radiusAt(radii: readonly number[], along: number): number {
  const last = radii.length - 1;
  const index = Math.min(Math.floor(along * last), last - 1);
  const t = along * last - index;
  const [b, c] = [radii[index]!, radii[index + 1]!];
  const [a, d] = [radii[index - 1] ?? 2 * b - c, radii[index + 2] ?? 2 * c - b];
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}
