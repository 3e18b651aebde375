import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ResultBatcher } from '@/lib/jobs/run/result-batcher';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** When each piece of work, which takes that long, is let go. A negative one fails. */
async function departures(...durations: number[]) {
  const batcher = new ResultBatcher();
  const startedAt = Date.now();
  const left = durations.map(async (ms) => {
    const work = new Promise((resolve, reject) => {
      setTimeout(ms < 0 ? reject : resolve, Math.abs(ms));
    });
    await batcher.join(work).catch(() => {});
    return Date.now() - startedAt;
  });
  await vi.runAllTimersAsync();
  return Promise.all(left);
}

test('a lone picture is not held back', async () => {
  expect(await departures(10)).toEqual([10]);
});

test('pictures leave with the last of them, even if that one fails', async () => {
  expect(await departures(10, 20, -90)).toEqual([90, 90, 90]);
});

test('one that is stuck holds the others for a quarter of a second', async () => {
  expect(await departures(10, 300, 60_000)).toEqual([260, 550, 60_000]);
});
