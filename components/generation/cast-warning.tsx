import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ShotTarget } from '@/lib/client/draw-target';
import { isCastNote } from '@/lib/rules/presence/note-codes';

/** Stands beside the button that buys, since the notes themselves may be off the screen. */
export function CastWarning({ target: { episode, shot } }: { target: ShotTarget }): ReactNode {
  if (!episode.notes.some((note) => note.shotId === shot.id && isCastNote(note))) return null;
  return (
    <p className="flex gap-1.5 text-[13px] text-warning">
      <TriangleAlert aria-hidden className="mt-0.5 size-4 shrink-0" />
      This may draw the wrong people. Read the note on this shot first.
    </p>
  );
}
