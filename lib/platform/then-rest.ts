import { setTimeout as sleep } from 'node:timers/promises';

const LONGEST_REST_MS = 50;

/**
 * Runs one heavy step of a long read, and then rests for about as long. Another caller's read takes
 * several queries, and without the rest each of them would wait behind a step of its own.
 */
export async function thenRest<Result>(step: () => Promise<Result>): Promise<Result> {
  const startedAt = performance.now();
  const result = await step();
  await sleep(Math.min(performance.now() - startedAt, LONGEST_REST_MS));
  return result;
}
