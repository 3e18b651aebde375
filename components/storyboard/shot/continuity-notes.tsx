import type { ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { addNamed } from '@/lib/client/designs';
import type { ShotTarget } from '@/lib/client/draw-target';
import { useEdits } from '@/lib/client/edits/use-edits';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import { findByName } from '@/lib/rules/names';

export function ContinuityNotes({
  target: { flow, episode, shot },
}: {
  target: ShotTarget;
}): ReactNode {
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const edits = useEdits();

  function addToCast(name: string): void {
    edits.changeSeries(addNamed('character', name));
    change(
      changeShot(shot.id, ({ cast }) => ({
        cast: findByName(cast, name) ? cast : [...cast, { name }],
      })),
    );
  }

  return episode.notes
    .filter(({ shotId }) => shotId === shot.id)
    .map(({ code, name, message }) => (
      <Notice key={`${code} ${name}`} tone="warning" quiet>
        <p>{message}</p>
        {canEdit && code === 'speaker_not_in_cast' && (
          <Button size="small" className="mt-2 max-w-full" onClick={() => addToCast(name)}>
            <span className="truncate">
              Add <bdi>{name}</bdi> to{' '}
              {findByName(flow.characters, name) ? 'the shot' : 'the series'}
            </span>
          </Button>
        )}
      </Notice>
    ));
}
