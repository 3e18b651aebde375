import { meanOf, type Figure, type View } from './figures';
import { comparePalettes, type Rgb } from './palettes';
import { dot, sum, type Part, type Patch } from './patches';
import { figureShare, headShare } from './regions';

/** The light of a scene multiplies colours: white, warm, cold, rosy or green, and bright or dim. */
const TINTS: Rgb[] = [
  [1, 1, 1],
  [1, 0.88, 0.72],
  [0.78, 0.85, 1],
  [1, 0.82, 0.88],
  [0.82, 1, 0.86],
];
const LIGHTS = [1, 0.8, 0.6].flatMap((level) =>
  TINTS.map((tint) => tint.map((value) => value * level) as Rgb),
);
/** What a light must explain, for each unit that it takes from white, before it is believed. */
const LIGHT_COST = 0.1;
/** A part is compared from this share of a view. Less is a sliver, or the classifier's doubt. */
const LEAST_SHARE = { hair: 0.1, face: 0.1, top: 0.13, bottom: 0.15 };

type Coloured = keyof typeof LEAST_SHARE;
const COLOURED = Object.keys(LEAST_SHARE) as Coloured[];

/** How alike two figures are in each respect, up to 1. What either hides is left out. */
export interface Comparison {
  /** Of the network's features: the whole figure, the head and the hair count alike. */
  shape: number;
  colours: Partial<Record<Coloured, number>>;
}

/** A reference may show its character more than once, and each respect takes the nearest view. */
export function compare(seen: Figure, kept: Figure[]): Comparison {
  const nearest = (view: 'body' | 'head', weightOf: (patch: Patch) => number) => {
    const meansOf = (figures: Figure[]) =>
      figures.flatMap((figure) => (figure[view] ? [meanOf(figure[view].patches, weightOf)] : []));
    const cosines = meansOf([seen]).flatMap((one) => meansOf(kept).map((other) => dot(one, other)));
    return cosines.length > 0 ? [Math.max(...cosines)] : [];
  };
  const shapes = [
    ...nearest('body', figureShare),
    ...nearest('head', headShare),
    ...nearest('head', ({ shares }) => shares.hair),
  ];
  return { shape: sum(shapes) / shapes.length, colours: compareColours(seen, kept) };
}

/** The share of a view's figure that a part covers. */
function shareOf({ patches }: View, part: Part): number {
  const area = sum(patches.map(figureShare));
  return sum(patches.map(({ shares }) => shares[part])) / area;
}

/** Under the one light that suits all parts best, so that dusk is no change of clothes. */
function compareColours(seen: Figure, kept: Figure[]): Comparison['colours'] {
  const paletteOf = (figure: Figure, part: Coloured) => {
    const view = part === 'hair' || part === 'face' ? figure.head : figure.body;
    return view && shareOf(view, part) > LEAST_SHARE[part] ? [view.palettes[part]] : [];
  };
  const parts = COLOURED.flatMap((part) => {
    const [palette] = paletteOf(seen, part);
    const others = kept.flatMap((figure) => paletteOf(figure, part));
    return palette && others.length > 0 ? [{ part, palette, others }] : [];
  });
  const tried = LIGHTS.map((light) => {
    const entries = parts.map(({ part, palette, others }) => {
      const alike = Math.max(...others.map((other) => comparePalettes(palette, other, light)));
      return [part, alike] as const;
    });
    return { entries, fit: sum(entries.map(([, alike]) => alike)) - LIGHT_COST * (3 - sum(light)) };
  });
  return Object.fromEntries(
    tried.reduce((best, next) => (next.fit > best.fit ? next : best)).entries,
  );
}
