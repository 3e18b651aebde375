import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Episode } from '@/lib/flows/episodes/episode.contract';
import { useEntries, useSession } from '../session';
import { useOperation } from '../use-operation';
import type { EpisodeIds } from './cache-episode';
import { previewPatch } from './preview-patch';

/** The episode as it will be once the changes under way have arrived. */
export function useEpisode({ seriesId, episodeId }: EpisodeIds): {
  query: UseQueryResult<Episode>;
  episode: Episode | undefined;
} {
  const query = useOperation('get_episode', { seriesId, episodeId });
  const pending = useEntries(useSession().episodeEdits);
  const saved = query.data;
  const episode = useMemo(
    () =>
      saved &&
      pending
        .filter((one) => one.episodeId === saved.episodeId && one.seriesId === saved.seriesId)
        .reduce((shown, { edit }) => previewPatch(shown, edit(shown)), saved),
    [saved, pending],
  );
  return { query, episode };
}
