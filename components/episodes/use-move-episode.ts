import { toastError } from '@/components/ui/notice';
import { placementOf, shelvesOf, slotOf, type EpisodeSlot } from '@/lib/client/episodes/seasons';
import { isolate } from '@/lib/client/format';
import { useSaveEpisode } from '@/lib/client/use-action';
import { offerUndo } from '@/lib/client/use-offer-undo';
import type { Flow } from '@/lib/flows/flow.contract';

export type MoveEpisode = (episodeId: string, slot: EpisodeSlot) => Promise<void>;

/** The order of episodes has no history, so its Undo is a move back. */
export function useMoveEpisode(flow: Flow): MoveEpisode {
  const save = useSaveEpisode();
  return async (episodeId, to) => {
    const shelves = shelvesOf(flow);
    const from = slotOf(shelves, episodeId);
    const isThere =
      from?.seasonId === to.seasonId && [from.afterId, episodeId].includes(to.afterId);
    if (!from || isThere) return;
    const ids = { seriesId: flow.flowId, episodeId, changedOnly: true };
    const moveTo = (slot: EpisodeSlot): Promise<{ title: string }> =>
      save.mutateAsync({ ...ids, ...placementOf(shelves, episodeId, slot) });
    await moveTo(to).then(
      ({ title }) => offerUndo(`Moved ${isolate(title)}`, () => moveTo(from), 'order'),
      toastError,
    );
  };
}
