import { toast } from 'sonner';
import { ConnectionError } from '@/lib/client/call';
import type { EpisodeIds } from '@/lib/client/episodes/cache-episode';
import type { Edit } from '@/lib/client/episodes/episode-edits';
import { explain } from '@/lib/client/failures';
import { useSession } from '@/lib/client/session';

export function toastUnsaved(error: unknown): void {
  const outcome = error instanceof ConnectionError ? 'may not have been' : 'was not';
  toast.error(`Your change ${outcome} saved. ${explain(error)}`);
}

/** For a choice in a form. It shows at once, and goes back with a message if it is refused. */
export function useChange(episode: EpisodeIds): (edit: Edit) => void {
  const { episodeEdits } = useSession();
  return (edit) => void episodeEdits.apply(episode, edit).catch(toastUnsaved);
}
