import type { Tinypool } from 'tinypool';
import { withRunningTimeout } from '@/lib/platform/running-time';
import { createThreadPool } from '@/lib/platform/thread-pool';
import type { LikenessTask } from './likeness-thread';
import type { Likeness } from './likeness/measure-picture';

/** Long enough for the next candidate of a set to arrive. An ended thread gives its memory back. */
const IDLE_MS = 30_000;
/** A picture takes about a second, and as much again for each reference that is new to the thread. */
const TIMEOUT_MS = { picture: 120_000, reference: 10_000 };

/** Runs the likeness model in one thread, which exists only while there is work. Give it one task at a time. */
export class LikenessRunner {
  #pool: Tinypool | undefined;

  async measure(task: LikenessTask, stop: AbortSignal): Promise<Likeness[]> {
    // Loaded by threads alone, sharp's native libraries would be unloaded when the last one ends.
    await import('sharp');
    const pool = (this.#pool ??= createThreadPool('dist/likeness-thread.js', {
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
      useAtomics: false,
    }));
    stop.throwIfAborted();
    const timeoutMs = TIMEOUT_MS.picture + TIMEOUT_MS.reference * task.references.length;
    try {
      return await withRunningTimeout(timeoutMs, (signal) => pool.run(task, { signal }));
    } catch (error) {
      // WebAssembly that has failed once cannot be trusted with the next picture.
      await this.close();
      throw error;
    }
  }

  /** Also ends a task that is running. */
  async close(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await pool?.destroy();
  }
}
