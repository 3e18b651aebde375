import { Lock, LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';

interface LockButtonProps {
  noun: string;
  locked: boolean;
  canEdit: boolean;
  onToggle: () => void;
}

/** Someone who cannot edit sees it only while it is locked. */
export function LockButton({ noun, locked, canEdit, onToggle }: LockButtonProps): ReactNode {
  if (!canEdit && !locked) return null;
  return (
    <Button
      variant={locked ? 'chosen' : 'ghost'}
      size="small"
      icon={locked ? Lock : LockOpen}
      aria-pressed={locked}
      title={`Plans and agents leave a locked ${noun} alone.`}
      disabled={!canEdit}
      onClick={onToggle}
    >
      <span className="max-md:sr-only">{locked ? 'Locked' : 'Lock'}</span>
    </Button>
  );
}
