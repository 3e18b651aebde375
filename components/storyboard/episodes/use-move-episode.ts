import { useListEdit } from '@/components/editing/use-list-edit';
import {
  placementOf,
  groupBySeason,
  slotOf,
  type EpisodeSlot,
} from '@/lib/client/episodes/seasons';
import { isolate } from '@/lib/client/format';
import type { Flow } from '@/lib/series/flow.contract';

export type MoveEpisode = (episodeId: string, slot: EpisodeSlot) => void;

/** The order of episodes has no history, so its Undo is a move back. */
export function useMoveEpisode(flow: Flow): MoveEpisode {
  const save = useListEdit();
  return (episodeId, to) => {
    const groups = groupBySeason(flow);
    const from = slotOf(groups, episodeId);
    const isThere =
      from?.seasonId === to.seasonId && [from.afterId, episodeId].includes(to.afterId);
    if (!from || isThere) return;
    const title = flow.episodes.find((one) => one.episodeId === episodeId)?.title ?? '';
    save(episodeId, placementOf(groups, episodeId, to), {
      says: `Moved ${isolate(title)}`,
      back: placementOf(groups, episodeId, from),
    });
  };
}
