import type { UseQueryResult } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import type { EpisodeIds } from '../episodes/cache-episode';
import { useSession } from '../session';
import { useOperation } from '../use-operation';
import type { Document } from './documents';
import type { DocumentId } from './edit';

function useShown<Read extends Document>(id: DocumentId, read?: Read): Read | undefined {
  const { editor } = useSession();
  // Read the cache directly: when an edit leaves the queue, it has the result before the query
  // does.
  const show = (): Read | undefined => read && ((editor.shown(id) as Read | undefined) ?? read);
  return useSyncExternalStore(editor.queue.subscribe, show, () => read);
}

/** The series as it will be once the waiting edits have arrived. */
export function useSeries(flowId: string): { query: UseQueryResult<Flow>; flow?: Flow } {
  const query = useOperation('get_flow', { flowId });
  return { query, flow: useShown({ flowId }, query.data) };
}

/** As `useSeries`. */
export function useEpisode({ seriesId, episodeId }: EpisodeIds): {
  query: UseQueryResult<Episode>;
  episode?: Episode;
} {
  const query = useOperation('get_episode', { seriesId, episodeId });
  return { query, episode: useShown({ flowId: seriesId, episodeId }, query.data) };
}
