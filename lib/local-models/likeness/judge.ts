import { compare, type Comparison } from './compare';
import type { Figure, View } from './figures';
import { matchOneToOne } from './match';
import { sum } from './patches';

export interface Likeness {
  /** From 0 to 1. */
  score: number;
  verdict: 'on_model' | 'drifted' | 'unsure';
  /** A sentence that says why, for a verdict other than `on_model`. */
  reason?: string;
}

// These numbers were chosen with the benchmark's tuning characters (docs/likeness.md).
const DRIFTED_BELOW = 0.4;
const ON_MODEL_FROM = 0.65;
/** Shapes that are `even` alike give even odds. The weights here and below are in log odds. */
const SHAPE = { even: 0.54, weight: 11 };
/** A colour only ever counts against a figure, once it is less alike than is `usual`. */
const COLOURS = [
  { part: 'hair', usual: 0.85, weight: 14, reason: 'The hair has another colour.' },
  { part: 'top', usual: 0.8, weight: 11, reason: 'The clothes have another colour.' },
  { part: 'bottom', usual: 0.7, weight: 9, reason: 'The trousers or skirt have another colour.' },
  { part: 'face', usual: 0.45, weight: 9, reason: 'The skin has another colour.' },
] as const;
/** How plainly a face shows. The back of a head stays below this. */
const CLEAR_FACE = 0.68;
/** Added in matching, so that a shape in the background is not preferred to a figure that drifted. */
const PLAIN_FIGURE = 0.4;
const SMALLEST_HEAD_PIXELS = 26;
/** Of the picture's longer side. */
const SMALLEST_FIGURE = 0.14;

/** Gives each cast member, known by the figures in their reference, one figure of the picture. */
export function judgeCast(figures: Figure[], cast: Figure[][]): Likeness[] {
  const judged = cast.map((kept) =>
    kept.length > 0 ? figures.map((figure) => judge(figure, viewsIn(kept))) : [],
  );
  const bonuses = figures.map((figure) =>
    showsFace(figure) && !isTiny(figure) ? PLAIN_FIGURE : 0,
  );
  const matches = matchOneToOne(
    judged.map((row) => bonuses.map((bonus, at) => (row[at] ? row[at].score + bonus : -1))),
  );
  return cast.map((kept, row) => {
    const match = matches[row];
    if (kept.length === 0) return unsure(0, 'No figure was found in the kept picture.');
    if (match === undefined) return unsure(0, 'No figure was found for this character.');
    return judged[row]![match]!;
  });
}

const unsure = (score: number, reason: string): Likeness => ({ score, verdict: 'unsure', reason });

/** Beside a figure with a face, one without is more likely a shape in the reference's background. */
const viewsIn = (kept: Figure[]): Figure[] =>
  kept.some(showsFace) ? kept.filter(showsFace) : kept;

function judge(seen: Figure, kept: Figure[]): Likeness {
  const { score, reason } = scoreOf(compare(seen, kept));
  // A figure that is hard to see is half the evidence, either way.
  const weak = (score + DRIFTED_BELOW) / 2;
  if (isTiny(seen)) return unsure(weak, 'The figure is too small to judge.');
  // Some characters have no face to hide, such as one in a helmet.
  if (!showsFace(seen) && kept.some(showsFace))
    return unsure(weak, 'The face is turned away or hidden.');
  if (score >= ON_MODEL_FROM) return { score, verdict: 'on_model' };
  if (score < DRIFTED_BELOW) return { score, verdict: 'drifted', reason };
  return unsure(score, 'The figure is only partly like the kept picture.');
}

function scoreOf({ shape, colours }: Comparison): { score: number; reason: string } {
  const faults = [
    { cost: SHAPE.weight * (1 - shape), reason: 'The face, hair or build is different.' },
    ...COLOURS.map(({ part, usual, weight, reason }) => ({
      cost: weight * Math.max(0, usual - (colours[part] ?? 1)),
      reason,
    })),
  ];
  const logOdds = SHAPE.weight * (1 - SHAPE.even) - sum(faults.map(({ cost }) => cost));
  const { reason } = faults.reduce((worst, next) => (next.cost > worst.cost ? next : worst));
  return { score: 1 / (1 + Math.exp(-logOdds)), reason };
}

function isTiny({ size, head }: Figure): boolean {
  const headPixels = head ? Math.sqrt(head.box.width * head.box.height) : Infinity;
  return size < SMALLEST_FIGURE || headPixels < SMALLEST_HEAD_PIXELS;
}

function showsFace({ body, head }: Figure): boolean {
  const peak = ({ patches }: View) => Math.max(...patches.map(({ shares }) => shares.face));
  return head !== undefined && (peak(body) + peak(head)) / 2 > CLEAR_FACE;
}
