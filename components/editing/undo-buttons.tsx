import { Redo2, Undo2 } from 'lucide-react';
import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { busyPlaceOf, useCommands } from '@/lib/client/commands';
import type { Direction } from '@/lib/client/edits/undo-history';
import { useEdits } from '@/lib/client/edits/use-edits';
import { useEpisodeView } from '@/lib/client/episodes/episode-view';
import { useCanEdit, useEntries, useSession } from '@/lib/client/session';
import { useHydrated } from '@/lib/client/use-hydrated';

const DIRECTIONS = [
  { direction: 'undo', label: 'Undo my last step', icon: Undo2, keys: ['mod+z'] },
  { direction: 'redo', label: 'Redo the step', icon: Redo2, keys: ['mod+shift+z', 'mod+y'] },
] as const;

/** Undo and Redo, by button and by key, on every screen of a series. */
export function UndoButtons(): ReactNode {
  const { flowId } = useParams<{ flowId?: string }>();
  return useCanEdit() && flowId && <Buttons />;
}

function Buttons(): ReactNode {
  const { history } = useSession().editor;
  const edits = useEdits();
  const view = useEpisodeView();
  const isHydrated = useHydrated();
  useEntries(history);

  function undoOrRedo(direction: Direction): void {
    const about = edits.undoOrRedo(direction)?.step.about;
    // Someone who is typing keeps their caret.
    if (about && !busyPlaceOf(document.activeElement)) view?.reveal(about);
  }

  useCommands('History', () =>
    DIRECTIONS.map(({ direction, keys, ...command }) => ({
      ...command,
      keys: [...keys],
      // Any other text field has the browser's own undo.
      alsoIn: '[data-undoable], main select, main [type=checkbox]',
      run: () => undoOrRedo(direction),
    })),
  );

  return (
    <div className="flex">
      {DIRECTIONS.map(({ direction, label, icon }) => {
        const step = isHydrated ? history.steps(edits.history, direction).at(-1) : undefined;
        return (
          <IconButton
            key={direction}
            label={label}
            icon={icon}
            title={step ? `${label}: ${step.label}` : label}
            disabled={!step}
            data-repeats
            // A phone's top bar has room only for what can be done.
            className={step ? undefined : 'max-sm:hidden'}
            onClick={() => undoOrRedo(direction)}
          />
        );
      })}
    </div>
  );
}
