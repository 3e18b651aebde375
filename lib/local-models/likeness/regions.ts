import { sum, type Grid, type Patch } from './patches';
import type { Box } from './picture';

type Layout = Pick<Grid, 'columns' | 'rows' | 'patches'>;

/** A patch counts from this share of the strongest one, since thin lines fill little of a patch. */
const FIGURE_LEVEL = 0.35;
const HEAD_LEVEL = 0.45;
/** What a step costs on the way from a head. A body hangs below its head, and may have a gap. */
const STEP_COSTS = { down: 1, up: 2, across: 2.5 };
const WIDEST_GAP_PATCHES = 1;

export const figureShare = ({ shares }: Patch): number => 1 - shares.background;
export const headShare = ({ shares }: Patch): number => shares.hair + shares.face;

/** The patches of each figure, the largest first. Figures that touch are told apart by their heads. */
export function findRegions(grid: Layout): number[][] {
  const figure = strongest(grid, figureShare, FIGURE_LEVEL, 0.12);
  const heads = strongest(grid, headShare, HEAD_LEVEL, 0.15).filter((at) => figure.includes(at));
  const headed = grow(
    grid,
    joinTouching(grid, heads).flatMap((head) => splitByFace(grid, head)),
    new Set(figure),
  );
  const taken = new Set(headed.flat());
  const rest = figure.filter((index) => !taken.has(index));
  const regions = [...headed, ...joinTouching(grid, rest)];
  return regions.sort((one, other) => areaOf(grid, other) - areaOf(grid, one));
}

/** In patches. */
export const areaOf = ({ patches }: Layout, region: number[], shareOf = figureShare): number =>
  sum(region.map((index) => shareOf(patches[index]!)));

/** The largest group of head patches in a region, if it has one. */
export function headOf(grid: Layout, region: number[]): number[] | undefined {
  const peak = Math.max(...region.map((index) => headShare(grid.patches[index]!)));
  const level = Math.max(0.15, peak * 0.4);
  const strong = region.filter((index) => headShare(grid.patches[index]!) > level);
  const area = (head: number[]) => areaOf(grid, head, headShare);
  return joinTouching(grid, strong).sort((one, other) => area(other) - area(one))[0];
}

/** Where these patches are in the picture. */
export function boxOf({ box, columns, rows }: Grid, region: number[]): Box {
  const [width, height] = [box.width / columns, box.height / rows];
  const xs = region.map((index) => index % columns);
  const ys = region.map((index) => Math.floor(index / columns));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return {
    left: box.left + x * width,
    top: box.top + y * height,
    width: (Math.max(...xs) + 1 - x) * width,
    height: (Math.max(...ys) + 1 - y) * height,
  };
}

function strongest(grid: Layout, shareOf: typeof headShare, level: number, least: number) {
  const shares = grid.patches.map(shareOf);
  const threshold = Math.max(least, level * Math.max(...shares));
  return [...shares.keys()].filter((index) => shares[index]! > threshold);
}

/** Two heads whose hair touches still have a face each. */
function splitByFace(grid: Layout, head: number[]): number[][] {
  const faces = joinTouching(
    grid,
    head.filter((index) => grid.patches[index]!.shares.face > 0.4),
  ).filter((face) => face.length >= head.length / 8);
  return faces.length > 1 ? faces : [head];
}

function joinTouching({ columns }: Layout, patches: number[]): number[][] {
  const left = new Set(patches);
  const groups: number[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const index of group)
      for (const other of left) {
        const [across, down] = offsetOf(columns, index, other);
        if (Math.abs(across) <= 1 && Math.abs(down) <= 1 && left.delete(other)) group.push(other);
      }
    groups.push(group);
  }
  return groups;
}

const offsetOf = (columns: number, from: number, to: number): [number, number] => [
  (to % columns) - (from % columns),
  Math.floor(to / columns) - Math.floor(from / columns),
];

/** Gives each patch of a figure to the head from which it is cheapest to reach (Dijkstra). */
function grow({ columns }: Layout, heads: number[][], figure: Set<number>): number[][] {
  const regions = heads.map((): number[] => []);
  const open = new Map(
    heads.flatMap((head, owner) => head.map((index) => [index, { owner, cost: 0 }] as const)),
  ) as Map<number, { owner: number; cost: number }>;
  while (open.size > 0) {
    const [index, { owner, cost }] = [...open].reduce((best, next) =>
      next[1].cost < best[1].cost ? next : best,
    );
    open.delete(index);
    figure.delete(index);
    regions[owner]!.push(index);
    for (const other of figure) {
      const [across, down] = offsetOf(columns, index, other);
      if (Math.abs(across) > 1 || down < -1 || down > 1 + WIDEST_GAP_PATCHES) continue;
      const step = down ** 2 * STEP_COSTS[down > 0 ? 'down' : 'up'];
      const total = cost + step + Math.abs(across) * STEP_COSTS.across;
      if (total < (open.get(other)?.cost ?? Infinity)) open.set(other, { owner, cost: total });
    }
  }
  return regions;
}
