import { Check, Undo2 } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { UndeleteButton } from '@/components/pictures/undelete-button';
import { Button, IconButton } from '@/components/ui/button';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { Judge } from './use-judge';

export function KeepButtons({
  candidate,
  judge,
}: {
  candidate: Candidate;
  judge: Judge;
}): ReactNode {
  const keepButton = useRef<HTMLButtonElement>(null);
  const { image, number, discarded } = candidate;
  const isKept = image.uri === judge.keptUri;
  if (!judge.keep && !isKept) return null;
  if (candidate.deleted) return <UndeleteButton uri={image.uri} number={number} />;
  if (discarded) {
    return (
      <Button
        size="small"
        aria-label={`Restore option ${number}`}
        onClick={() => judge.mark?.(candidate, 'restore')}
      >
        Restore
      </Button>
    );
  }

  function undo(): void {
    // The Undo button is about to go, and would take the focus with it.
    keepButton.current?.focus();
    judge.undo?.();
  }

  return (
    <div className="flex shrink-0">
      {isKept && judge.undo && <IconButton label="Undo" icon={Undo2} onClick={undo} />}
      <Button
        ref={keepButton}
        size="small"
        className="ml-1"
        variant={isKept ? 'chosen' : 'secondary'}
        icon={isKept ? Check : undefined}
        disabled={isKept}
        aria-label={`${isKept ? 'Kept' : 'Keep'} option ${number}`}
        onClick={() => judge.keep?.(image.uri)}
      >
        {isKept ? 'Kept' : 'Keep'}
      </Button>
    </div>
  );
}
