import { FEATURES, type Network, type Pixels } from './network';
import { readPalettes, type Palette } from './palettes';
import { dot, readGrid, toUnit, type Grid, type Part, type Patch } from './patches';
import { wholeOf, widen, type Box } from './picture';
import { areaOf, boxOf, figureShare, findRegions, headOf } from './regions';

/** The time is in proportion to these: about 2 ms of one core for a patch. */
const PATCHES = { picture: 200, figure: 96, head: 49 };
/** A region smaller than this share of the largest is a hand or a poster, unless the cast needs it. */
const MINOR_AREA = 0.12;
/** Seen closer, a real figure has a patch that is at least this much figure. */
const SURE_FIGURE = 0.8;

/** One figure or its head, enlarged to a set size so that the shot size does not matter. */
export interface View {
  patches: Patch[];
  palettes: Record<Part, Palette>;
}

export interface Figure {
  box: Box;
  /** Its longer side, as a share of the picture's. */
  size: number;
  body: View;
  head?: View & { box: Box };
}

/**
 * Finds the figures in a picture. It looks closer at one for each `wanted` character and at one
 * more, and in a crowd at those that are most like them.
 */
export async function findFigures(
  network: Network,
  picture: Pixels,
  wanted: Figure[][],
): Promise<Figure[]> {
  const grid = await readGrid(network, picture, wholeOf(picture), PATCHES.picture);
  const found = findRegions(grid);
  const regions = found.filter(
    (region, rank) =>
      rank < wanted.length || areaOf(grid, region) > MINOR_AREA * areaOf(grid, found[0]!),
  );
  const figures: Figure[] = [];
  for (const region of shortlist(grid, regions, wanted)) {
    const figure = await lookCloser(network, picture, grid, region);
    if (figure && !figures.some((other) => isSame(figure, other))) figures.push(figure);
  }
  return figures;
}

function shortlist(grid: Grid, regions: number[][], wanted: Figure[][]): number[][] {
  const left = regions.map((region) => ({
    region,
    features: meanOf(region.map((index) => grid.patches[index]!)),
  }));
  const chosen = wanted.flatMap((views) => {
    const kept = views.map(({ body }) => meanOf(body.patches));
    const alike = left.map(({ features }) => Math.max(0, ...kept.map((one) => dot(one, features))));
    return left.splice(alike.indexOf(Math.max(...alike)), 1);
  });
  const most = Math.max(2, wanted.length + 1);
  return [...chosen, ...left].slice(0, most).map(({ region }) => region);
}

/** The mean features of these patches, each counted by `weightOf`. */
export function meanOf(patches: Patch[], weightOf = figureShare): Float32Array {
  const total = new Float32Array(FEATURES);
  for (const patch of patches) {
    const weight = weightOf(patch) ** 2;
    for (let at = 0; at < FEATURES; at++) total[at]! += weight * patch.features[at]!;
  }
  return toUnit(total);
}

async function lookCloser(network: Network, picture: Pixels, whole: Grid, region: number[]) {
  const body = await enlarge(network, picture, whole, region, PATCHES.figure);
  if (!body?.view.patches.some((patch) => figureShare(patch) > SURE_FIGURE)) return undefined;
  const size = Math.max(body.box.width, body.box.height) / Math.max(picture.width, picture.height);
  const figure: Figure = { box: body.box, size, body: body.view };
  const headRegion = headOf(body.grid, body.region);
  const head = headRegion && (await enlarge(network, picture, body.grid, headRegion, PATCHES.head));
  const closer = head && headOf(head.grid, head.region);
  if (head && closer) figure.head = { ...head.view, box: boxOf(head.grid, closer) };
  return figure;
}

/** Reads a region again at another size, and finds it there among whatever else came into view. */
async function enlarge(
  network: Network,
  picture: Pixels,
  from: Grid,
  patches: number[],
  count: number,
) {
  const rough = boxOf(from, patches);
  const margin = (0.55 * from.box.width) / from.columns;
  const grid = await readGrid(network, picture, widen(rough, margin, picture), count);
  const regions = findRegions(grid);
  const inside = (region: number[]) =>
    areaOf(
      grid,
      region.filter((index) => overlap(boxOf(grid, [index]), rough) > 0.5),
    );
  const [region, ...rest] = regions.sort((one, other) => inside(other) - inside(one));
  if (!region) return undefined;
  const palettes = readPalettes(grid, new Set(rest.flat()));
  const view: View = { patches: region.map((index) => grid.patches[index]!), palettes };
  return { grid, region, view, box: boxOf(grid, region) };
}

/** Two regions of one figure lead to the same head. */
function isSame(one: Figure, other: Figure): boolean {
  const [first, second] = one.head && other.head ? [one.head, other.head] : [one, other];
  return overlap(first.box, second.box) > 0.6;
}

/** The share of the smaller box that lies in the other. */
function overlap(one: Box, other: Box): number {
  const along = (start: 'left' | 'top', length: 'width' | 'height') =>
    Math.max(
      0,
      Math.min(one[start] + one[length], other[start] + other[length]) -
        Math.max(one[start], other[start]),
    );
  const smaller = Math.min(one.width * one.height, other.width * other.height);
  return (along('left', 'width') * along('top', 'height')) / smaller;
}
