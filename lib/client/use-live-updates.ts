import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import type { StudioEvent } from '@/lib/platform/events';
import { episodeKey, isBehind } from './episodes/cache-episode';
import { listenToStudio } from './event-stream';
import { keyOf, refresh, type OperationKey } from './query-client';

/** Events within this time of a read share one more read. */
const COALESCE_MS = 120;
/** A single drop is mended before anyone needs to hear of it. */
const DROPS_BEFORE_OFFLINE = 2;

/** What shows the use of budgets, or requests for more. */
const SPENDING = [
  keyOf('list_budgets'),
  keyOf('list_api_keys'),
  keyOf('list_charges'),
  keyOf('get_budget_request'),
];

function picturesOf(seriesId: string): OperationKey[] {
  return [keyOf('list_candidates', { seriesId }), keyOf('plan_generation', { seriesId })];
}

function outdatedBy(event: StudioEvent): OperationKey[] {
  switch (event.type) {
    case 'balance':
      return [keyOf('get_balance'), keyOf('list_budget_requests'), ...SPENDING];
    case 'members':
      return [keyOf('list_workspaces'), keyOf('list_members'), ...SPENDING];
    case 'providers':
      return [
        keyOf('list_models'),
        keyOf('list_providers'),
        keyOf('list_catalog'),
        // These hold a price, or say that a job waits for a paused provider.
        keyOf('plan_generation'),
        keyOf('list_candidates'),
        keyOf('list_jobs'),
        keyOf('inspect_generation_job'),
      ];
    case 'candidate':
      // A frame that is marked as still good changes its shot's status.
      return [...picturesOf(event.flowId), keyOf('get_episode', { seriesId: event.flowId })];
    case 'review':
      return [
        keyOf('list_review_links', { flowId: event.flowId }),
        keyOf('list_review_replies', { flowId: event.flowId }),
        keyOf('list_shot_comments', { flowId: event.flowId }),
        keyOf('list_unread_replies'),
      ];
    case 'flow':
      return [
        keyOf('get_flow', { flowId: event.flowId }),
        keyOf('list_flows'),
        keyOf('get_episode', { seriesId: event.flowId }),
        ...picturesOf(event.flowId),
        keyOf('list_versions', { flowId: event.flowId }),
      ];
    case 'episode':
      return [
        keyOf('get_flow', { flowId: event.flowId }),
        ...picturesOf(event.flowId),
        keyOf('list_versions', { flowId: event.flowId, episodeId: event.episodeId }),
      ];
    case 'job':
      return [
        ...(event.flowId ? picturesOf(event.flowId) : []),
        keyOf('get_balance'),
        ...SPENDING,
        keyOf('list_jobs'),
        keyOf('get_work', { workId: event.workId }),
        // A new job may be another's retry, and a failure may pause the provider of others.
        keyOf(
          'inspect_generation_job',
          ['queued', 'failed'].includes(event.status) ? {} : { job_id: event.jobId },
        ),
        ...(event.status === 'failed' ? [keyOf('list_models')] : []),
      ];
  }
}

/** Of all that a job changes, someone is waiting only for its picture. The rest would delay that. */
function isUrgent(event: StudioEvent, [operation]: OperationKey): boolean {
  return event.type !== 'job' || (Boolean(event.assetId) && operation === 'list_candidates');
}

/** Keeps every query current, and returns whether the studio can be reached. */
export function useLiveUpdates(onEvent: (event: StudioEvent) => void): boolean {
  const client = useQueryClient();
  const [isConnected, setConnected] = useState(true);
  const announce = useEffectEvent(onEvent);

  useEffect(() => {
    /** The keys that are resting, and whether each is to be read afterwards. */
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
