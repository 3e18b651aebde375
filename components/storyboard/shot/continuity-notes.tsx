import type { ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { addNamed } from '@/lib/client/designs';
import type { ShotTarget } from '@/lib/client/draw-target';
import { useEdits } from '@/lib/client/edits/use-edits';
import { castMends } from '@/lib/client/episodes/cast-mends';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import { findByName } from '@/lib/rules/names';
import { useSettleNotes } from './use-settle-notes';

export function ContinuityNotes({
  target: { flow, episode, shot },
}: {
  target: ShotTarget;
}): ReactNode {
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const settle = useSettleNotes(episode);
  const edits = useEdits();
  const notes = episode.notes.filter(({ shotId }) => shotId === shot.id);
  if (notes.length === 0) return null;

  function addToSeries(name: string): void {
    edits.changeSeries(addNamed('character', name));
    change(
      changeShot(shot.id, ({ cast }) => ({
        cast: findByName(cast, name) ? cast : [...cast, { name }],
      })),
    );
  }

  const answers = [
    ...castMends(shot, notes, flow.characters).map(({ label, change: mend }) => ({
      label,
      run: () => change(mend),
    })),
    ...notes
      .filter(
        ({ code, name }) => code === 'speaker_not_in_cast' && !findByName(flow.characters, name),
      )
      .map(({ name }) => ({
        label: `Add ${name} to the series`,
        run: () => addToSeries(name),
      })),
  ];
  return (
    <Notice tone="warning" quiet>
      <ul className="flex flex-col gap-1">
        {notes.map(({ code, name, message }) => (
          <li key={`${code} ${name}`}>{message}</li>
        ))}
      </ul>
      {canEdit && (
        <div className="mt-2 flex flex-wrap gap-1.5 empty:hidden">
          {answers.map(({ label, run }) => (
            <Button key={label} size="small" className="max-w-full" onClick={run}>
              <span className="truncate">{label}</span>
            </Button>
          ))}
          {/* A frame that was drawn before a flip is redrawn, or marked as still good. */}
          {notes.some(({ code }) => code !== 'drawn_before_flip') && (
            <Button size="small" variant="ghost" onClick={() => settle(shot.id)}>
              It is right as it is
            </Button>
          )}
        </div>
      )}
    </Notice>
  );
}
