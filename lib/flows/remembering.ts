import type { Database } from '@/lib/platform/database/connection';

/** More than a team has open at once, and few enough that large ones cannot fill the memory. */
const SERIES_REMEMBERED = 16;

/**
 * Hands `refresh` its own last result for that series, so that it need read only what is new.
 * It takes no transaction, whose rows might yet be rolled back.
 */
export function remembering<Value, Argument>(
  refresh: (
    db: Database,
    flowId: string,
    known: Value | undefined,
    argument: Argument,
  ) => Promise<Value>,
): (db: Database, flowId: string, argument: Argument) => Promise<Value> {
  const memories = new WeakMap<Database, Map<string, Value>>();
  return async (db, flowId, argument) => {
    const memory = memories.get(db) ?? new Map<string, Value>();
    memories.set(db, memory);
    const value = await refresh(db, flowId, memory.get(flowId), argument);
    // A map keeps its keys in the order in which they were added.
    memory.delete(flowId);
    memory.set(flowId, value);
    for (const id of [...memory.keys()].slice(0, -SERIES_REMEMBERED)) memory.delete(id);
    return value;
  };
}
