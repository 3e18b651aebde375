import { toast } from 'sonner';
import type { EpisodeIds } from '@/lib/client/episodes/cache-episode';
import type { Edit } from '@/lib/client/episodes/episode-edits';
import { explain } from '@/lib/client/failures';
import { useSession } from '@/lib/client/session';

/** For a choice in a form. It shows at once, and goes back with a message if it is refused. */
export function useChange(episode: EpisodeIds): (edit: Edit) => void {
  const { episodeEdits } = useSession();
  return (edit) =>
    void episodeEdits
      .apply(episode, edit)
      .catch((error: unknown) => toast.error(`Your change was not saved. ${explain(error)}`));
}
