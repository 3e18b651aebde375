import { useEffect, useRef, type ReactNode } from 'react';
import { afterIdOf, Reorder, type Dragged, type Spot } from '@/components/ui/reorder';
import { useCommands } from '@/lib/client/commands';
import { useEdits } from '@/lib/client/edits/use-edits';
import { groupBySeason, slotBeside } from '@/lib/client/episodes/seasons';
import { useCanEdit } from '@/lib/client/session';
import type { Flow } from '@/lib/series/flow.contract';
import { EpisodeCard } from './episode-card';
import { SeasonHeader } from './season-header';
import { useMoveEpisode } from './use-move-episode';

export const GRID_CLASS = 'tiles-64 gap-4';

const STEPS = [
  {
    label: 'Move the episode earlier',
    keys: ['shift+arrowleft', 'shift+arrowup'],
    step: -1 as const,
  },
  {
    label: 'Move the episode later',
    keys: ['shift+arrowright', 'shift+arrowdown'],
    step: 1 as const,
  },
];

/** The seasons with their episodes, both in an order that can be changed. */
export function SeasonList({ flow }: { flow: Flow }): ReactNode {
  const canEdit = useCanEdit();
  const edits = useEdits();
  const move = useMoveEpisode(flow);
  const groups = groupBySeason(flow);
  /** A card that goes to another season is a new element, and has lost the focus. */
  const following = useRef<string>(undefined);
  useEffect(() => {
    if (!following.current || document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>(`[data-id="${following.current}"] a`)?.focus();
    following.current = undefined;
  }, [flow.episodes]);

  const moveEpisode: typeof move = (id, slot) => {
    following.current = id;
    return move(id, slot);
  };

  function moveSeason(id: string, afterId: string | undefined): void {
    if (afterId === id) return;
    edits.changeSeries({ move: [{ id, afterId }] }, { says: 'Moved the season' });
  }

  function drop({ kind, id }: Dragged, spot: Spot): void {
    if (kind === 'season')
      return moveSeason(
        id,
        afterIdOf(
          flow.seasons.map((one) => one.id),
          spot,
        ),
      );
    for (const group of groups) {
      const ids = group.episodes.map(({ episodeId }) => episodeId);
      if (group.id === spot.id || ids.includes(spot.id))
        move(id, { seasonId: group.id, afterId: afterIdOf(ids, spot) });
    }
  }

  useCommands('Episodes', (target) => {
    const id = target.closest<HTMLElement>('[data-drop=episode]')?.dataset.id ?? '';
    return (canEdit ? STEPS : []).map(({ step, ...command }) => {
      const slot = id ? slotBeside(groups, id, step) : undefined;
      return { ...command, run: slot && (() => moveEpisode(id, slot)) };
    });
  });

  return (
    <Reorder onDrop={drop}>
      <div className="flex flex-col gap-8">
        {groups.map((group) => (
          <section key={group.id} data-drop={group.id && 'season'} data-id={group.id}>
            {flow.seasons.length > 0 ? (
              <SeasonHeader flow={flow} group={group} onMove={moveSeason} />
            ) : (
              <h2 className="sr-only">All episodes</h2>
            )}
            <ul aria-label={group.name || 'Episodes'} className={GRID_CLASS}>
              {group.episodes.map((episode) => (
                <EpisodeCard
                  key={episode.episodeId}
                  flow={flow}
                  episode={episode}
                  onMove={moveEpisode}
                />
              ))}
              {group.episodes.length === 0 && (
                <li
                  data-drop="episode"
                  data-id={group.id}
                  className="col-span-full rounded-xl border border-dashed border-edge p-8 text-center text-muted"
                >
                  {canEdit
                    ? 'Add an episode to this season, or drag one here.'
                    : 'No episodes yet.'}
                </li>
              )}
            </ul>
          </section>
        ))}
      </div>
    </Reorder>
  );
}
