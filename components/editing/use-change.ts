import { useEdits, type Options } from '@/lib/client/edits/use-edits';
import type { EpisodeIds } from '@/lib/client/episodes/cache-episode';
import type { BoardChange } from '@/lib/client/episodes/shot-edits';

/** Saves a choice in a form. It shows at once, and is reverted with a message if it is refused. */
export function useChange(episode: EpisodeIds): (change: BoardChange, options?: Options) => void {
  const edits = useEdits();
  return (change, options) => void edits.changeEpisode(episode, change, options);
}
