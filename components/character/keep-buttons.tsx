import { Check, Undo2 } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { Keeping } from './use-keep';

export function KeepButtons({
  candidate,
  keeping,
}: {
  candidate: Candidate;
  keeping: Keeping;
}): ReactNode {
  const keepButton = useRef<HTMLButtonElement>(null);
  const { uri } = candidate.image;
  const isKept = uri === keeping.keptUri;
  if (!keeping.keep && !isKept) return null;

  function undo(): void {
    // The Undo button is about to go, and would take the focus with it.
    keepButton.current?.focus();
    keeping.undo?.();
  }

  return (
    <div className="flex shrink-0 gap-1">
      {isKept && keeping.undo && (
        <Button variant="ghost" size="small" icon={Undo2} onClick={undo}>
          Undo
        </Button>
      )}
      <Button
        ref={keepButton}
        size="small"
        variant={isKept ? 'chosen' : 'secondary'}
        icon={isKept ? Check : undefined}
        disabled={isKept}
        aria-label={`${isKept ? 'Kept' : 'Keep'} option ${candidate.number}`}
        onClick={() => keeping.keep?.(uri)}
      >
        {isKept ? 'Kept' : 'Keep'}
      </Button>
    </div>
  );
}
