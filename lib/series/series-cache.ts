import { LRUCache } from 'lru-cache';
import type { Database } from '@/lib/platform/database/connection';

/** More than a team has open at once, and few enough that large ones cannot fill the memory. */
const MAX_CACHED_SERIES = 16;

interface CachedRead<Value, Argument> {
  (db: Database, flowId: string, argument: Argument): Promise<Value>;
  /** For a value that has just been committed. */
  learn(db: Database, flowId: string, value: Value): void;
}

/**
 * Hands `refresh` its own last result for that series, so that it need read only what is new.
 * It takes no transaction, whose rows might yet be rolled back.
 */
export function cachedPerSeries<Value extends object, Argument>(
  refresh: (
    db: Database,
    flowId: string,
    known: Value | undefined,
    argument: Argument,
  ) => Promise<Value>,
): CachedRead<Value, Argument> {
  const caches = new WeakMap<Database, LRUCache<string, Value>>();

  function cacheOf(db: Database): LRUCache<string, Value> {
    const cache = caches.get(db) ?? new LRUCache({ max: MAX_CACHED_SERIES });
    caches.set(db, cache);
    return cache;
  }

  function learn(db: Database, flowId: string, value: Value): void {
    cacheOf(db).set(flowId, value);
  }

  async function read(db: Database, flowId: string, argument: Argument): Promise<Value> {
    const value = await refresh(db, flowId, cacheOf(db).get(flowId), argument);
    learn(db, flowId, value);
    return value;
  }
  return Object.assign(read, { learn });
}
