import { toastError } from '@/components/ui/notice';
import { placementOf, shelvesOf, type EpisodeSlot } from '@/lib/client/episodes/seasons';
import { useSaveEpisode } from '@/lib/client/use-action';
import type { Flow } from '@/lib/flows/flow.contract';

export type MoveEpisode = (episodeId: string, slot: EpisodeSlot) => Promise<void>;

export function useMoveEpisode(flow: Flow): MoveEpisode {
  const save = useSaveEpisode();
  return async (episodeId, slot) => {
    if (slot.afterId === episodeId) return;
    const placement = placementOf(shelvesOf(flow), episodeId, slot);
    await save
      .mutateAsync({ seriesId: flow.flowId, episodeId, changedOnly: true, ...placement })
      .catch(toastError);
  };
}
