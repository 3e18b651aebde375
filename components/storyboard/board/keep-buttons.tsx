import { useMutation } from '@tanstack/react-query';
import { CheckCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { keepOffers, type Offer } from '@/lib/client/episodes/shot-edits';
import { countOf } from '@/lib/client/format';
import type { BoardActions } from './use-board-actions';

interface KeepButtonsProps {
  offers: Offer[];
  actions: BoardActions;
}

/** Filling empty shots and replacing frames are two decisions, so each has its button. */
export function KeepButtons({ offers, actions }: KeepButtonsProps): ReactNode {
  const keepFirst = useMutation({ mutationFn: () => actions.keepFirst() });
  const redrawn = offers.filter(({ replacedUri }) => replacedUri);
  const frames = countOf(redrawn.length, 'redrawn frame');
  return (
    <>
      {redrawn.length < offers.length && (
        <Button icon={CheckCheck} busy={keepFirst.isPending} onClick={() => keepFirst.mutate()}>
          Keep a frame for every empty shot
        </Button>
      )}
      {redrawn.length > 0 && (
        <Button
          icon={CheckCheck}
          onClick={() => actions.change(keepOffers(redrawn), { says: `Kept ${frames}` })}
        >
          Keep {frames}
        </Button>
      )}
    </>
  );
}
