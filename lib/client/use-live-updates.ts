import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import type { StudioEvent } from '@/lib/rules/studio-event';
import type { Flow } from '@/lib/series/flow.contract';
import { episodeKey, isBehind } from './episodes/cache-episode';
import { listenToStudio } from './event-stream';
import { outdatedBy } from './outdated-by';
import { keyOf, refresh, type OperationKey } from './query-client';

/** Events within this time of a read share one more read. */
const COALESCE_MS = 120;
/** One dropped connection is usually back before the person needs to know. */
const DROPS_BEFORE_OFFLINE = 2;

/**
 * Of the reads that a job outdates, only its picture is awaited. Refetching the rest at once would
 * delay it.
 */
function isUrgent(event: StudioEvent, [operation]: OperationKey): boolean {
  return event.type !== 'job' || (Boolean(event.assetId) && operation === 'list_candidates');
}

/** Keeps every query current, and returns whether the studio can be reached. */
export function useLiveUpdates(onEvent: (event: StudioEvent) => void): boolean {
  const client = useQueryClient();
  const [isConnected, setConnected] = useState(true);
  const announce = useEffectEvent(onEvent);

  useEffect(() => {
    /**
     * The query keys that were just refetched, and whether each is due again when its wait ends.
     */
    const resting = new Map<string, boolean>();
    function refreshSoon(key: OperationKey, atOnce = true): void {
      const id = JSON.stringify(key);
      const isResting = resting.has(id);
      resting.set(id, isResting || !atOnce);
      if (isResting) return;
      if (atOnce) void refresh(client, key);
      setTimeout(() => {
        const isAskedAgain = resting.get(id);
        resting.delete(id);
        if (isAskedAgain) refreshSoon(key);
      }, COALESCE_MS);
    }

    return listenToStudio({
      onOpen() {
        setConnected(true);
        void refresh(client);
      },
      onEvent(event) {
        announce(event);
        for (const key of outdatedBy(event)) refreshSoon(key, isUrgent(event, key));
        if (event.type === 'flow') {
          // A tab may have its own save already. Archiving makes no version, and names no change.
          const key = keyOf('get_flow', { flowId: event.flowId });
          const known = client.getQueryData<Flow>(key)?.version ?? 0;
          if (known < event.version || !event.changed) refreshSoon(key);
        }
        if (event.type !== 'episode') return;
        const ids = { seriesId: event.flowId, episodeId: event.episodeId };
        void isBehind(client, ids, event.version).then((is) => is && refreshSoon(episodeKey(ids)));
      },
      onDrop(failures) {
        setConnected(failures < DROPS_BEFORE_OFFLINE);
        // The stream cannot say why it failed. A read finds out whether the session has ended.
        refreshSoon(keyOf('get_balance'));
      },
    });
  }, [client]);

  return isConnected;
}
