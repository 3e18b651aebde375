import { QueryClient, replaceEqualDeep } from '@tanstack/react-query';
import type { Flow } from '@/lib/series/flow.contract';
import type { InputOf, OperationName } from './call';
import { isTransient, retryDelayMs } from './failures';

const READ_RETRIES = 2;

export type OperationKey = [OperationName, object];

/** With part of an input, the key matches every cached call that has that part. */
export function keyOf<Name extends OperationName>(
  name: Name,
  input: Partial<InputOf<Name>> = {},
): OperationKey {
  return [name, input];
}

export function createQueryClient(): QueryClient {
  // A studio on this computer works while the browser believes that it is offline.
  const networkMode = 'always';
  const client = new QueryClient({
    defaultOptions: {
      queries: {
        networkMode,
        retry: (failures, error) => isTransient(error) && failures < READ_RETRIES,
        retryDelay: retryDelayMs,
        // The event stream refreshes everything when a tab comes back.
        refetchOnWindowFocus: false,
      },
      mutations: { networkMode },
    },
  });
  client.setQueryDefaults(keyOf('get_flow'), { structuralSharing: keepNewer });
  client.setQueryDefaults(keyOf('get_episode'), { structuralSharing: keepNewer });
  // Each card that scrolls into view shows a count of these, and must not read them all again.
  client.setQueryDefaults(keyOf('list_shot_comments'), { staleTime: 10_000 });
  return client;
}

/** Responses can arrive out of order, and a slow read must not replace a newer save. */
function keepNewer(cached: unknown, arrived: unknown): unknown {
  const versionOf = (read: unknown): number => (read as { version: number }).version;
  const isLate = cached !== undefined && versionOf(cached) > versionOf(arrived);
  return isLate ? cached : replaceEqualDeep(cached, arrived);
}

/** Caches a series under its own id, whichever series is on the screen by now. */
export function cacheFlow(client: QueryClient, flow: Flow): void {
  client.setQueryData(keyOf('get_flow', { flowId: flow.flowId }), flow);
}

/**
 * Reads again. A read under way may have missed the change, but cancelling it would starve the
 * screen during a burst of changes, so it finishes first.
 */
export async function refresh(client: QueryClient, queryKey?: OperationKey): Promise<void> {
  const joining = { cancelRefetch: false };
  await client.refetchQueries({ queryKey, fetchStatus: 'fetching' }, joining);
  await client.invalidateQueries({ queryKey }, joining);
}
