import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { discard, inspectInTurn, INSPECTIONS_AT_ONCE, readInTurn } from '@/lib/assets/memory';

test('empties a large buffer, and never the memory that small ones share', () => {
  const [large, small, neighbour] = [Buffer.alloc(1e5), Buffer.from('a'), Buffer.from('b')];
  discard(large);
  discard(small);
  expect([large.length, String(neighbour)]).toEqual([0, 'b']);
});

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const takes = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** When each of five reads begins. */
async function starts({ inspectionMs, readMs }) {
  const startedAt = Date.now();
  for (let n = 0; n < INSPECTIONS_AT_ONCE; n++) void inspectInTurn(() => takes(inspectionMs));
  const reads = Array.from({ length: 5 }, () =>
    readInTurn(async () => {
      const at = Date.now() - startedAt;
      await takes(readMs);
      return at;
    }),
  );
  await vi.runAllTimersAsync();
  return Promise.all(reads);
}

test('replies are read four at a time, once an inspection is free', async () => {
  expect(await starts({ inspectionMs: 30, readMs: 10 })).toEqual([30, 30, 30, 30, 40]);
});

test('neither slow inspections nor slow senders keep a paid reply on the wire', async () => {
  expect(await starts({ inspectionMs: 60_000, readMs: 60_000 })).toEqual([200, 200, 200, 200, 400]);
});
