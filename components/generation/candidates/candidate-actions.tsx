import { Brush, CopyPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useSession } from '@/lib/client/session';
import type { AnySitting } from '@/lib/client/sittings';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { BuyButton } from '../buy-button';
import { ReferenceNotes } from '../reference-notes';
import { useCandidatesOrder } from '../use-candidates-order';
import { useDrawingChoice } from '../use-drawing-choice';
import { targetOf } from '../use-purchase';
import { KeepButtons } from './keep-buttons';
import { MarkButtons } from './mark-buttons';
import { OutdatedNotice } from './outdated-notice';
import type { Judge } from './use-judge';

interface CandidateActionsProps {
  sitting: AnySitting;
  candidate: Candidate;
  judge: Judge;
  onRefine: () => void;
  onBought: () => void;
}

export function CandidateActions(props: CandidateActionsProps): ReactNode {
  const { sitting, candidate, judge } = props;
  const { purchases } = useSession();
  const drawing = useDrawingChoice(sitting.flow);
  const { image, outdated } = candidate;
  const { order, brief } = useCandidatesOrder(sitting, drawing, { like: image.uri });
  const total = drawing.count * drawing.models.length;
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      <div className="mb-1 flex items-center justify-between empty:hidden">
        <MarkButtons candidate={candidate} judge={judge} />
        <KeepButtons candidate={candidate} judge={judge} />
      </div>
      {outdated && !candidate.deleted && (
        <OutdatedNotice seriesId={sitting.flow.flowId} uri={image.uri} reason={outdated} />
      )}
      {judge.mark && !candidate.deleted && (
        <>
          <Button icon={Brush} onClick={props.onRefine}>
            Refine…
          </Button>
          <BuyButton
            variant="secondary"
            icon={CopyPlus}
            target={targetOf(sitting)}
            priceCredits={order.priceCredits}
            onBuy={() => {
              void purchases.buy(order);
              props.onBought();
            }}
          >
            {total > 1 ? `${total} more` : 'One more'} like this
          </BuyButton>
          <ReferenceNotes models={drawing.models} brief={brief} />
        </>
      )}
    </div>
  );
}
