import { CircleHelp, UserRoundCheck, UserRoundX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '@/components/ui/chip';
import { isolate } from '@/lib/client/format';
import type { Likeness } from '@/lib/generation/candidate.contract';
import { worstOf } from '@/lib/rules/likeness';

/** Each verdict has a shape of its own, so that colour never tells them apart alone. */
export const VERDICT_MARKS = {
  on_model: { Icon: UserRoundCheck, label: 'On model' },
  unsure: { Icon: CircleHelp, label: 'Unsure' },
  drifted: { Icon: UserRoundX, label: 'Drifted' },
};

export type Verdicts = Pick<Likeness, 'name' | 'score' | 'verdict'>[] | undefined;

export function isDrifted(likeness: Verdicts): boolean {
  return worstOf(likeness)?.verdict === 'drifted';
}

/** A picture's worst verdict. Only drift, which asks for something to be done, is spelled out. */
export function LikenessChip({ likeness }: { likeness: Verdicts }): ReactNode {
  const verdict = worstOf(likeness)?.verdict;
  if (!likeness || !verdict) return null;
  const { Icon, label } = VERDICT_MARKS[verdict];
  const words = likeness
    .map((one) => `${isolate(one.name)}: ${VERDICT_MARKS[one.verdict].label.toLowerCase()}`)
    .join(', ');
  const hasDrifted = verdict === 'drifted';
  return (
    <Chip role="img" aria-label={words} title={words} tone={hasDrifted ? 'warning' : 'plain'}>
      <Icon className={hasDrifted ? undefined : 'text-muted'} />
      {hasDrifted && label}
    </Chip>
  );
}
