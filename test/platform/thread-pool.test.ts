import { expect, onTestFinished, test } from 'vitest';
import { createThreadPool } from '@/lib/platform/thread-pool';

test('a thread that fails after its task ends only itself', async () => {
  const options = { minThreads: 0, maxThreads: 1, idleTimeout: 60_000, useAtomics: false };
  const pool = createThreadPool('test/platform/late-failure.worker.js', options);
  onTestFinished(() => pool.destroy());
  expect(await pool.run(true)).toBe('done');
  await expect.poll(() => pool.threads).toEqual([]);
  expect(await pool.run(false)).toBe('done');
});
