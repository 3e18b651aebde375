import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Picture } from '@/components/ui/picture';
import { keepOffers, type Offer } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import type { BoardActions } from './use-board-actions';

interface OfferBarProps {
  offer: Offer;
  number: string;
  actions: BoardActions;
}

/**
 * Overlays a card's candidate with the frame that it would replace, and buttons to keep or discard.
 */
export function OfferBar({ offer, number, actions }: OfferBarProps): ReactNode {
  const focusId = offer.shotId;
  return (
    <div className="pointer-events-none absolute inset-x-2 bottom-full mb-2 flex items-end justify-end gap-1">
      {offer.replacedUri && (
        <Picture
          uri={offer.replacedUri}
          alt={`The frame that shot ${number} has now`}
          width={160}
          className="mr-auto w-1/3 min-w-0 rounded-md bg-well shadow-md ring-2 ring-raised"
        />
      )}
      {useCanEdit() && (
        <>
          <IconButton
            variant="secondary"
            icon={X}
            label={`Discard this frame for shot ${number}`}
            className="pointer-events-auto"
            onClick={() => actions.discard(offer, focusId)}
          />
          <Button
            size="small"
            icon={Check}
            aria-label={`Keep this frame for shot ${number}`}
            className="pointer-events-auto"
            onClick={() => actions.change(keepOffers([offer]), { focusId })}
          >
            <span className="max-sm:hidden">Keep</span>
          </Button>
        </>
      )}
    </div>
  );
}
