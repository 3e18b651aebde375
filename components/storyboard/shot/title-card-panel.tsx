import { Type } from 'lucide-react';
import type { ReactNode } from 'react';
import { Candidates } from '@/components/generation/candidates/candidates';
import { useCandidates } from '@/components/generation/candidates/use-candidates';
import { EmptyState } from '@/components/ui/empty-state';
import type { ShotTarget } from '@/lib/client/draw-target';
import { useCanEdit } from '@/lib/client/session';
import { isLabelledTitleCard } from '@/lib/rules/episodes/title-card';

/** Takes the place of buying. Pictures from before the shot became a card stay within reach. */
export function TitleCardPanel({ target }: { target: ShotTarget }): ReactNode {
  const { candidates, jobs } = useCandidates(target, 'undiscarded');
  const wayBack = isLabelledTitleCard(target.shot)
    ? 'take the label out of its action and choose another size'
    : 'choose another size';
  return (
    <>
      <EmptyState icon={Type} title="A title card">
        Its action is typeset, for free.
        {useCanEdit() && ` To draw a picture instead, ${wayBack}.`}
      </EmptyState>
      {candidates.length + jobs.length > 0 && <Candidates target={target} />}
    </>
  );
}
