import { X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import type { ShotTarget } from '@/lib/client/draw-target';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { isolate } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import { carriedInto, withEnding } from '@/lib/rules/costume/carried';

/** What the script has done to the shot's cast, and a way to end each from this shot on. */
export function ShotConditions({
  target: { flow, episode, shot },
}: {
  target: ShotTarget;
}): ReactNode {
  const canEdit = useCanEdit();
  const apply = useChange(episode);
  const carried = useMemo(
    () => carriedInto(flow, episode.scenes, shot.id),
    [flow, episode.scenes, shot.id],
  );
  if (carried.length === 0) return null;
  return (
    <div className="mt-3 flex flex-col gap-1.5">
      <h3 className="text-[13px] text-muted">From the script, until it ends</h3>
      <ul className="flex flex-wrap gap-1.5">
        {carried.map(({ name, words, ending }) => (
          <li
            key={ending}
            className="flex min-h-8 max-w-full items-center rounded-lg bg-well px-2.5 py-1 text-[13px]"
          >
            <span className="min-w-0 wrap-anywhere">
              <bdi className="font-medium">{name}</bdi> <bdi>{words}</bdi>
            </span>
            {canEdit && (
              <button
                aria-label={`End “${words}” for ${name} from this shot on`}
                title="End it from this shot on"
                className="-mr-1.5 ml-1 grid size-6 shrink-0 place-items-center rounded-md text-muted hover:text-ink"
                onClick={() =>
                  apply(
                    changeShot(shot.id, ({ prompt }) => ({ prompt: withEnding(prompt, ending) })),
                    { says: `Added “${isolate(ending)}” to the direction` },
                  )
                }
              >
                <X className="size-3.5" />
              </button>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
