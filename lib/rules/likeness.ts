/** From best to worst. */
export const VERDICTS = ['on_model', 'unsure', 'drifted'] as const;
export type Verdict = (typeof VERDICTS)[number];

interface Judged {
  score: number;
  verdict: Verdict;
}

function bestFirst(a: Judged, b: Judged): number {
  return VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || b.score - a.score;
}

/** A picture is as good as the character in it who is least on model. */
export function worstOf<One extends Judged>(likeness: One[] | undefined): One | undefined {
  return likeness?.toSorted(bestFirst).at(-1);
}

/** Orders pictures by verdict and then by score. Those without a score come last in either order. */
export function byLikeness(
  a: { likeness?: Judged[] },
  b: { likeness?: Judged[] },
  order: 'most_like' | 'least_like' = 'most_like',
): number {
  const [one, other] = [worstOf(a.likeness), worstOf(b.likeness)];
  if (!one || !other) return Number(!one) - Number(!other);
  return order === 'most_like' ? bestFirst(one, other) : bestFirst(other, one);
}
