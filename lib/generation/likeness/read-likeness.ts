import { assetIdOf } from '@/lib/assets/assets';
import type { Queries } from '@/lib/platform/database/connection';
import type { FlowContent } from '@/lib/series/flow.contract';
import type { Likeness } from '../candidate.contract';
import type { Slot } from '../frames/frame';
import { comparisonOf, expectedIn, type Comparison, type Expected } from './comparison';
import { readMeasurements, type Match } from './measurements';
import { isAbout, overrulesOf } from './overrules';

/** A picture in its place. A kept frame need not be a candidate. */
export interface PlacedPicture {
  assetId: string;
  slot: Slot | undefined;
  /** A candidate's column of this name. */
  overrules?: unknown;
}

export interface PictureLikeness {
  likeness?: Likeness[];
  /** It has no likeness yet, and will have soon if the model is installed. */
  isPending: boolean;
  /** What is still to be measured for it, unless a process has that in hand. */
  due?: Comparison;
}

function judge(expected: Expected, match: Match, overrules: unknown): Likeness {
  const { undrawnOutfit, ...character } = expected;
  const measured: Likeness = { ...character, ...match };
  if (undrawnOutfit !== undefined) {
    // Other clothes lower a score as drift does, and the same clothes would be the wrong ones.
    measured.verdict = 'unsure';
    measured.reason = `The outfit "${undrawnOutfit}" has no kept picture, so the score is against the everyday one.`;
  }
  const overrule = overrulesOf(overrules).find((one) => isAbout(one, expected));
  if (!overrule) return measured;
  const { verdict, by, at } = overrule;
  const overruled = { by, at, measured: measured.verdict };
  return { ...measured, verdict, reason: undefined, overruled };
}

/** In the order of the cast, with people's verdicts applied. */
export function likenessOf(
  expected: Expected[],
  { referenceIds }: Comparison,
  matches: Match[],
  overrules?: unknown,
): Likeness[] {
  const left = matches.map((match, index) => ({ match, id: referenceIds[index] }));
  return expected.flatMap((one) => {
    // Twins may share a reference, and each takes a match of their own.
    const index = left.findIndex(({ id }) => id === assetIdOf(one.referenceUri));
    return left.splice(index, 1).map(({ match }) => judge(one, match, overrules));
  });
}

/** What has been measured of these pictures against today's cast and references, in their order. */
export async function readLikeness(
  db: Queries,
  flow: FlowContent,
  pictures: PlacedPicture[],
): Promise<PictureLikeness[]> {
  const all = pictures.map(({ assetId, slot, overrules }) => {
    const expected = expectedIn(flow, slot);
    return { expected, overrules, comparison: comparisonOf(assetId, expected) };
  });
  const measurementOf = await readMeasurements(
    db,
    all.flatMap(({ expected, comparison }) => (expected.length > 0 ? comparison : [])),
  );
  return all.map(({ expected, comparison, overrules }) => {
    if (expected.length === 0) return { isPending: false };
    const { matches, isPending, isDue } = measurementOf(comparison);
    return matches
      ? { isPending, likeness: likenessOf(expected, comparison, matches, overrules) }
      : { isPending, due: isDue ? comparison : undefined };
  });
}
