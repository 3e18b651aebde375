import type { Database } from '@/lib/platform/database/connection';

/** More than a team has open at once, and few enough that large ones cannot fill the memory. */
const SERIES_REMEMBERED = 16;

interface CachedRead<Value, Argument> {
  (db: Database, flowId: string, argument: Argument): Promise<Value>;
  /** For a value that has just been committed. */
  learn(db: Database, flowId: string, value: Value): void;
}

/**
 * Hands `refresh` its own last result for that series, so that it need read only what is new.
 * It takes no transaction, whose rows might yet be rolled back.
 */
export function cachedPerSeries<Value, Argument>(
  refresh: (
    db: Database,
    flowId: string,
    known: Value | undefined,
    argument: Argument,
  ) => Promise<Value>,
): CachedRead<Value, Argument> {
  const memories = new WeakMap<Database, Map<string, Value>>();

  function learn(db: Database, flowId: string, value: Value): void {
    const memory = memories.get(db) ?? new Map<string, Value>();
    memories.set(db, memory);
    // A map keeps its keys in the order in which they were added.
    memory.delete(flowId);
    memory.set(flowId, value);
    for (const id of [...memory.keys()].slice(0, -SERIES_REMEMBERED)) memory.delete(id);
  }

  async function read(db: Database, flowId: string, argument: Argument): Promise<Value> {
    const value = await refresh(db, flowId, memories.get(db)?.get(flowId), argument);
    learn(db, flowId, value);
    return value;
  }
  return Object.assign(read, { learn });
}
