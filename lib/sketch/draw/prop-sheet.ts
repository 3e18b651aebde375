import type { RandomStreams } from '../random';
import type { Backdrop, Prop } from '../subject';
import { onPaper, type Size } from './layouts';
import { PROPS } from './props';
import { inksFor, paint, type Inks } from './shapes';
import { box, clipped, dot, fill, group, oval, shade } from './svg';
import { drawSwatches } from './swatches';

/** Things that are held, and so look better at a slant than standing. */
const HELD: Prop['kind'][] = [
  'sword',
  'staff',
  'key',
  'hammer',
  'wrench',
  'guitar',
  'umbrella',
  'rocket',
  'phone',
];

/** Stands on the origin, 200 high, with its right half in shade. */
export function drawProp(kind: Prop['kind'], inks: Inks): string {
  const shadow = Object.fromEntries(Object.keys(inks).map((ink) => [ink, '#24143c'])) as Inks;
  const half = clipped(
    box(0, -210, 120, 220),
    `<g opacity="0.09">${paint(PROPS[kind], shadow)}</g>`,
  );
  return paint(PROPS[kind], inks) + half;
}

export function drawPropSheet(
  prop: Prop,
  backdrop: Backdrop,
  size: Size,
  { layout, detail }: RandomStreams,
): string {
  const inks = inksFor(prop);
  const isHeld = HELD.includes(prop.kind);
  const slant = isHeld ? layout.pick([-1, 1]) * detail.between(18, 42) : detail.between(-7, 7);
  const stoutness = detail.between(0.92, 1.08);
  const drawn = group(
    `rotate(${slant}) scale(${layout.pick([stoutness, -stoutness])} 1) translate(0 100)`,
    drawProp(prop.kind, inks),
  );
  const panel = layout.pick([
    oval(500, 440, 380),
    box(110, 60, 780, 760, 70),
    'M120 820V440a380 380 0 0 1 760 0V820Z',
  ]);
  const glints = [-1, 1, -1].map((side, index) => {
    const [x, y] = [
      500 + side * detail.between(250, 300),
      260 + index * 130 + detail.between(0, 60),
    ];
    return fill(`M${x} ${y - 20}q3 17 20 20q-17 3-20 20q-3-17-20-20q17-3 20-20Z`, backdrop.paper);
  });
  return onPaper(
    size,
    { width: 1000, height: 1000 },
    backdrop.paper,
    fill(panel, backdrop.halo),
    dot(500, 440, 290, backdrop.panel, 0.55),
    ...glints,
    shade(oval(500, isHeld ? 730 : 700, isHeld ? 130 : 210, 16)),
    group(isHeld ? 'translate(500 420) scale(2.9)' : 'translate(500 420) scale(2.6)', drawn),
    drawSwatches(
      PROPS[prop.kind].map(([ink]) => inks[ink]),
      { centre: [500, 908], vertical: false },
      backdrop,
    ),
  );
}
