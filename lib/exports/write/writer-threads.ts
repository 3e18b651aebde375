import { MessageChannel } from 'node:worker_threads';
import type { Tinypool } from 'tinypool';
import { createThreadPool } from '@/lib/platform/thread-pool';
import { AppError, systemCode } from '@/lib/rules/errors';
import type { WriteRequest, WriteResult, Written } from './export-thread';

/** Room for the largest archive. An export that needs more ends its thread, and not the studio. */
const HEAP_MB = 2048;
/** A thread holds fonts and the PDF libraries, so it is kept only for exports in a row. */
const IDLE_MS = 20_000;
/** A writer that has not obeyed a stop by then is stuck, and its thread is ended. */
const STOP_WITHIN_MS = 30_000;

/** Laying out pages, shaping text and checksums take seconds, which no request may wait for. */
export class WriterThreads {
  #pool: Tinypool | undefined;

  constructor(private readonly maxThreads: number) {}

  /** After an abort, it settles once the writer has ended its ffmpeg and removed its part file. */
  async write(
    request: WriteRequest,
    signal: AbortSignal,
    onProgress: (percent: number) => void,
  ): Promise<Written> {
    // Loaded by threads alone, sharp's native libraries would be unloaded when the last one ends.
    await import('sharp');
    signal.throwIfAborted();
    this.#pool ??= createThreadPool('dist/export-thread.js', {
      minThreads: 0,
      maxThreads: this.maxThreads,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
      useAtomics: false,
    });
    const { port1: ours, port2: port } = new MessageChannel();
    const terminate = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const stop = (): void => {
      ours.postMessage('stop');
      timer = setTimeout(() => terminate.abort(), STOP_WITHIN_MS);
    };
    ours.on('message', onProgress);
    signal.addEventListener('abort', stop);
    try {
      const result: WriteResult = await this.#pool.run(
        { ...request, port },
        { transferList: [port], signal: terminate.signal },
      );
      if ('failure' in result) throw new AppError('internal', result.failure);
      return result;
    } catch (error) {
      if (systemCode(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new AppError('too_large', 'This export takes too much memory to make.');
    } finally {
      signal.removeEventListener('abort', stop);
      clearTimeout(timer);
      ours.close();
    }
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
    this.#pool = undefined;
  }
}
