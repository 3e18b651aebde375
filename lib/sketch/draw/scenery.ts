import type { Random } from '../random';
import { box, fill, group, line, outline, symmetric, type Corner } from './svg';

/** A landscape's drawing area, which is 1000 high. */
export interface Stage {
  width: number;
  random: Random;
}

const SEA_LEVEL = 630;

/** Evenly spread places across the stage and a little beyond it, each nudged by the seed. */
function spread({ width, random }: Stage, spacing: number): number[] {
  // The cap keeps a freakishly wide picture from needing a huge drawing.
  const step = Math.max(spacing, width / 200);
  return Array.from(
    { length: Math.ceil(width / step) + 3 },
    (_, index) => (index - 1 + random.between(-0.25, 0.25)) * step,
  );
}

export function drawRidge(
  stage: Stage,
  level: number,
  rise: number,
  colour: string,
  jagged = false,
): string {
  const { width, random } = stage;
  const phase = random.pick([0, 1]);
  const crest = spread(stage, jagged ? 170 : 340).map((x, index): Corner => {
    const direction = index % 2 === phase ? 1 : -1;
    return [x, level + direction * rise * random.between(0.35, 1), jagged ? 10 : 400];
  });
  return fill(outline([...crest, [width + 900, 1010], [-900, 1010]]), colour);
}

export function drawTrees(
  stage: Stage,
  level: number,
  height: number,
  colour: string,
  spacing: number,
): string {
  const pine = fill(
    symmetric([
      [0, -100],
      [14, -66],
      [8, -67],
      [21, -38],
      [13, -39],
      [28, -10],
      [3, -12],
      [3, 20],
    ]),
    colour,
  );
  return spread(stage, spacing)
    .map((x) =>
      group(
        `translate(${x} ${level}) scale(${(height / 100) * stage.random.between(0.6, 1.1)})`,
        pine,
      ),
    )
    .join('');
}

export function drawSkyline(
  stage: Stage,
  top: number,
  colour: string,
  windows: string | null,
): string {
  const { random } = stage;
  return spread(stage, 96)
    .map((x) => {
      const roof = top + random.between(0, 190);
      const lit = Array.from({ length: 21 }, (_, index) =>
        random.chance(0.45)
          ? box(x + 14 + (index % 3) * 24, roof + 22 + Math.floor(index / 3) * 34, 11, 16)
          : '',
      );
      return (
        fill(box(x, roof, 88, 800 - roof), colour) +
        (windows ? fill(lit.join(''), windows, 0.85) : '')
      );
    })
    .join('');
}

export function drawWater(
  tone: (depth: number) => string,
  sun: string,
  sunX: number,
  { width, random }: Stage,
): string {
  const glints = Array.from({ length: 7 }, (_, index) => {
    const half = random.between(24, 60) + index * 9;
    return `M${sunX - half + random.between(-18, 18)} ${SEA_LEVEL + 18 + index * 27}h${2 * half}`;
  });
  return fill(box(0, SEA_LEVEL, width + 1, 400), tone(0.26)) + line(glints.join(''), sun, 6, 0.5);
}
