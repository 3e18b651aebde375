import { hashKey, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { readAgentEdits, type AgentEdit } from '@/lib/client/episodes/agent-edits';
import { episodeKey, type EpisodeIds } from '@/lib/client/episodes/cache-episode';
import type { Episode } from '@/lib/series/episodes/episode.contract';

/**
 * What agents have changed since the episode was opened. It follows versions and not events,
 * because a hidden tab receives no events.
 */
export function useAgentEdits({ seriesId, episodeId }: EpisodeIds): ReadonlyMap<string, AgentEdit> {
  const client = useQueryClient();
  const [edits, setEdits] = useState(new Map<string, AgentEdit>());
  useEffect(() => {
    const key = episodeKey({ seriesId, episodeId });
    const hash = hashKey(key);
    const cachedVersion = (): number => client.getQueryData<Episode>(key)?.version ?? 0;
    let seen = cachedVersion();
    return client.getQueryCache().subscribe((event) => {
      if (event.type !== 'updated' || event.action.type !== 'success') return;
      if (event.query.queryHash !== hash) return;
      const since = seen;
      seen = cachedVersion();
      const ownSaves = event.action.manual ? 1 : 0;
      if (seen <= since + ownSaves) return;
      readAgentEdits({ seriesId, episodeId }, since).then(
        (added) => added.length > 0 && setEdits((known) => new Map([...known, ...added])),
        // A failure here loses only the marks: the board shows the changes, and History their
        // authors.
        () => {},
      );
    });
  }, [client, seriesId, episodeId]);
  return edits;
}
