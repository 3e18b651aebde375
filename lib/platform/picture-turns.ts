import { availableParallelism } from 'node:os';
import { Semaphore } from 'async-mutex';

/** Each takes megabytes, and may take one of Node's four pool threads, which file writes need too. */
export const INSPECTIONS_AT_ONCE = Math.min(availableParallelism(), 3);
const LONGEST_TURN_MS = 200;

const inspections = new Semaphore(INSPECTIONS_AT_ONCE);
const readers = new Semaphore(4);

export function inspectInTurn<Result>(inspect: () => Promise<Result>): Promise<Result> {
  return inspections.runExclusive(inspect);
}

/**
 * Hundreds of pictures that arrive together would all be in memory. So they are read no faster
 * than they are inspected, and the others wait on the wire. A slow sender soon gives up its place.
 */
export async function readInTurn<Result>(read: () => Promise<Result>): Promise<Result> {
  const [, release] = await readers.acquire();
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise((resolve) => (timer = setTimeout(resolve, LONGEST_TURN_MS)));
  void overdue.then(release);
  try {
    await Promise.race([inspections.waitForUnlock(), overdue]);
    return await read();
  } finally {
    clearTimeout(timer);
    release();
  }
}
