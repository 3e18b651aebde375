import { availableParallelism } from 'node:os';
import { Semaphore } from 'async-mutex';

/**
 * Frees a buffer that nothing will read again. Its memory is moved to a new object, which the next
 * minor garbage collection frees. The buffer itself may be old enough to need a full collection.
 */
export function discard({ buffer, length }: Buffer): void {
  // Small buffers share their memory.
  if (length < Buffer.poolSize) return;
  try {
    structuredClone(buffer, { transfer: [buffer] });
  } catch {
    // Memory that a native library allocated cannot be moved.
  }
}

/** An inspection takes megabytes, and one of Node's four pool threads, which file writes need too. */
export const INSPECTIONS_AT_ONCE = Math.min(availableParallelism(), 3);
const LONGEST_SLOT_MS = 200;

const inspections = new Semaphore(INSPECTIONS_AT_ONCE);
const readers = new Semaphore(4);

export function inspectInTurn<Result>(inspect: () => Promise<Result>): Promise<Result> {
  return inspections.runExclusive(inspect);
}

/**
 * Hundreds of pictures that arrive together would all be in memory. So replies are read no
 * faster than pictures are inspected, and the rest wait in their sockets. A slow sender loses its
 * slot after `LONGEST_SLOT_MS`.
 */
export async function readInTurn<Result>(read: () => Promise<Result>): Promise<Result> {
  const [, release] = await readers.acquire();
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise((resolve) => (timer = setTimeout(resolve, LONGEST_SLOT_MS)));
  void overdue.then(release);
  try {
    await Promise.race([inspections.waitForUnlock(), overdue]);
    return await read();
  } finally {
    clearTimeout(timer);
    release();
  }
}
