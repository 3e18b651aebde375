import { PATCH_PIXELS } from './network';
import { PARTS, sum, type Grid, type Part } from './patches';

export type Rgb = [number, number, number];
/** The main colours of a part. The shares add up to 1. */
export type Palette = { rgb: Rgb; share: number }[];

const COLOURS_KEPT = 12;
/** Colours this far apart in CIELAB are half alike. */
const HALF_ALIKE = 17;
/** Shading changes lightness more than hue. */
const LIGHTNESS_WEIGHT = 0.55;
/** A pose or a shot size can show this many times more of a colour than the other picture does. */
const PROPORTION_SLACK = 2.2;

/**
 * The colours of each part of one figure. A patch on an edge holds several parts, so each pixel is
 * shared out by how usual its colour is in each of them (expectation maximisation).
 */
export function readPalettes(grid: Grid, others: Set<number>): Record<Part, Palette> {
  const { rgb, width } = grid.pixels;
  const counts = grid.patches.map(() => new Map<number, number>());
  const totals = new Map<number, [...Rgb, number]>();
  for (let pixel = 0; pixel < rgb.length / 3; pixel++) {
    const [red, green, blue] = [rgb[pixel * 3]!, rgb[pixel * 3 + 1]!, rgb[pixel * 3 + 2]!];
    const bin = ((red >> 5) << 6) | ((green >> 5) << 3) | (blue >> 5);
    const row = Math.floor(pixel / width / PATCH_PIXELS);
    const inPatch = counts[row * grid.columns + Math.floor((pixel % width) / PATCH_PIXELS)]!;
    inPatch.set(bin, (inPatch.get(bin) ?? 0) + 1);
    if (!totals.has(bin)) totals.set(bin, [0, 0, 0, 0]);
    const total = totals.get(bin)!;
    total[0] += red;
    total[1] += green;
    total[2] += blue;
    total[3]++;
  }

  let usual = PARTS.map(() => new Float64Array(512).fill(1));
  for (let round = 0; round < 4; round++) {
    const next = PARTS.map(() => new Float64Array(512).fill(1e-6));
    grid.patches.forEach(({ shares }, index) => {
      if (others.has(index)) return;
      for (const [bin, count] of counts[index]!) {
        // Squared, so that the slight doubt in every patch does not add up to a colour.
        const claims = PARTS.map((part, at) => shares[part] ** 2 * usual[at]![bin]!);
        const claimed = sum(claims);
        claims.forEach((claim, at) => (next[at]![bin]! += (count * claim) / claimed));
      }
    });
    usual = next.map((bins) => {
      const total = sum([...bins]);
      return bins.map((count) => count / total);
    });
  }

  const paletteOf = (bins: Float64Array): Palette => {
    const main = [...totals]
      .sort(([one], [other]) => bins[other]! - bins[one]!)
      .slice(0, COLOURS_KEPT);
    const total = sum(main.map(([bin]) => bins[bin]!));
    return main.map(([bin, [red, green, blue, count]]) => ({
      rgb: [red / count, green / count, blue / count],
      share: bins[bin]! / total,
    }));
  };
  const entries = PARTS.map((part, at) => [part, paletteOf(usual[at]!)]);
  return Object.fromEntries(entries) as Record<Part, Palette>;
}

/** From 0 to 1: how much of each palette finds its colours in the other, with `kept` under `light`. */
export function comparePalettes(seen: Palette, kept: Palette, light: Rgb): number {
  const lit = kept.map(({ rgb }) => toLab(rgb.map((value, at) => value * light[at]!) as Rgb));
  const pairs = seen
    .flatMap(({ rgb }, from) => {
      const lab = toLab(rgb);
      return lit.map((other, to) => ({ ends: [from, to], alike: likenessOf(lab, other) }));
    })
    .sort((one, other) => other.alike - one.alike);
  const found = (side: number) => {
    const left = [seen, kept].map((palette, at) =>
      palette.map(({ share }) => share * (at === side ? 1 : PROPORTION_SLACK)),
    );
    return sum(
      pairs.map(({ ends, alike }) => {
        const moved = Math.min(...ends.map((end, at) => left[at]![end]!));
        ends.forEach((end, at) => (left[at]![end]! -= moved));
        return moved * alike;
      }),
    );
  };
  return (found(0) + found(1)) / 2;
}

function likenessOf(one: Rgb, other: Rgb): number {
  const lightness = (one[0] - other[0]) * LIGHTNESS_WEIGHT;
  // The eye forgives more between two strong colours than between two greys.
  const chroma = Math.min(Math.hypot(one[1], one[2]), Math.hypot(other[1], other[2]));
  const tint = Math.hypot(one[1] - other[1], one[2] - other[2]) / (1 + chroma / 80);
  return 0.5 ** ((lightness ** 2 + tint ** 2) / HALF_ALIKE ** 2);
}

function toLab(rgb: Rgb): Rgb {
  const [red, green, blue] = rgb.map((value) =>
    value > 10 ? ((value / 255 + 0.055) / 1.055) ** 2.4 : value / 3295,
  ) as Rgb;
  const [x, y, z] = [
    0.434 * red + 0.376 * green + 0.19 * blue,
    0.213 * red + 0.715 * green + 0.072 * blue,
    0.018 * red + 0.109 * green + 0.873 * blue,
  ].map((value) => (value > 0.008856 ? Math.cbrt(value) : 7.787 * value + 16 / 116)) as Rgb;
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}
