import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Semaphore } from 'async-mutex';
import { AppError, systemCode } from '@/lib/rules/errors';
import { PACKAGE_ROOT } from './package-root';

/** Each may hold a whole decoded file, so only a few run at once. */
const slots = new Semaphore(2);
const HEAP_MB = 384;
const TIMEOUT_MS = 120_000;
const EXHAUSTED = ['ERR_WORKER_OUT_OF_MEMORY', 'ABORT_ERR'];

/**
 * Runs a script of this package in a thread of its own, where a heavy file holds up nobody else.
 * Resolves with the one message that it posts.
 */
export function runWorker<Result>(script: string, workerData: unknown): Promise<Result> {
  return slots.runExclusive(async () => {
    const worker = new Worker(join(PACKAGE_ROOT, script), {
      workerData,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    });
    try {
      const [result] = await once(worker, 'message', { signal: AbortSignal.timeout(TIMEOUT_MS) });
      return result as Result;
    } catch (error) {
      if (!EXHAUSTED.includes(systemCode(error) ?? '')) throw error;
      throw new AppError('too_large', 'The file takes too much memory or time to read.');
    } finally {
      await worker.terminate();
    }
  });
}
