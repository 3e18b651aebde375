import { useEdits } from '@/lib/client/edits/use-edits';
import type { EpisodeIds } from '@/lib/client/episodes/cache-episode';

/** Hides the notes that a shot has now. No field on the screen changes, so this is no `BoardChange`. */
export function useSettleNotes({ seriesId, episodeId }: EpisodeIds): (shotId: string) => void {
  const edits = useEdits();
  return (id) => {
    const input = { seriesId, episodeId, shots: [{ id, settleNotes: true }] };
    edits.send(
      { flowId: seriesId, episodeId },
      { operation: 'save_episode', input },
      { says: 'Marked the shot as right', about: [id] },
    );
  };
}
