import { PassThrough } from 'node:stream';
import { Semaphore } from 'async-mutex';
import { requireRoom, type AssetServices } from '@/lib/assets/image-store';
import { AppError } from '@/lib/platform/errors';
import { logError } from '@/lib/platform/log';
import { keepSweeping } from '@/lib/platform/sweep';
import type { Export, Prisma } from '@/prisma/client/client';
import { roomFor, type Draft, type Run } from './draft';

/** Each one holds its fonts and a picture in memory, and takes a core. */
const AT_ONCE = 2;
const HEARTBEAT_MS = 10_000;
const PROGRESS_EVERY_MS = 500;
/** An export that nobody has worked on for this long went down with its process. */
export const ABANDONED_AFTER_MS = 60_000;
/** Counted from its end, and again from each link, so that no link outlives its file. */
const KEEP_MS = 3600_000;

export const nextExpiry = (): Date => new Date(Date.now() + KEEP_MS);

export interface ExportServices extends AssetServices {
  exporter: Exporter;
}

/** Writes exports into the image store, whether or not their callers still wait. */
export class Exporter {
  readonly #turns = new Semaphore(AT_ONCE);
  readonly #slowTurns = new Semaphore(1);
  readonly #running = new Set<Promise<void>>();
  /** The room promised to the exports that are being written. */
  #claimedBytes = 0;

  constructor(private readonly services: AssetServices) {}

  start(row: Export, draft: Draft): void {
    const beat = setInterval(() => void this.#update(row, { aliveAt: new Date() }), HEARTBEAT_MS);
    const work = (draft.slow ? this.#slowTurns : this.#turns)
      .runExclusive(() => this.#withRoom(roomFor(draft), () => this.#write(row, draft)))
      .then(
        (warnings) => this.#update(row, { status: 'ready', warnings, expiresAt: nextExpiry() }),
        (error: unknown) => {
          const failure = error instanceof AppError ? error.message : null;
          if (!failure && !this.services.closing.aborted) logError('An export failed', error);
          return this.#update(row, { status: 'failed', failure, expiresAt: nextExpiry() });
        },
      )
      .finally(() => {
        clearInterval(beat);
        this.#running.delete(work);
      });
    this.#running.add(work);
  }

  /** Resolves once the exports that closing the studio cut short are marked as failed. */
  async settled(): Promise<void> {
    await Promise.all(this.#running);
  }

  /** The room that was free when an export was asked for may be gone by its turn. */
  async #withRoom(bytes: number, write: () => Promise<string[]>): Promise<string[]> {
    requireRoom(this.services.images, this.#claimedBytes + bytes, 'export');
    this.#claimedBytes += bytes;
    try {
      return await write();
    } finally {
      this.#claimedBytes -= bytes;
    }
  }

  async #write(row: Export, draft: Draft): Promise<string[]> {
    const { images, closing } = this.services;
    closing.throwIfAborted();
    // Either side failing, or the studio closing, stops both the writer and the store.
    const stop = new AbortController();
    const abort = (reason: unknown): void => stop.abort(reason);
    const out = new PassThrough({ signal: stop.signal }).on('error', abort);
    closing.addEventListener('abort', abort);
    const run = {
      images,
      signal: stop.signal,
      warnings: new Set<string>(),
      report: this.#reporter(row),
    };
    await Promise.all([images.put(row, out).catch(abort), draft.write(out, run).catch(abort)]);
    closing.removeEventListener('abort', abort);
    stop.signal.throwIfAborted();
    return [...run.warnings];
  }

  /** Progress goes through the row, since another process may be the one that is asked. */
  #reporter(row: Export): Run['report'] {
    let reportedAt = Date.now();
    return (progress) => {
      if (Date.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = Date.now();
      void this.#update(row, { progress });
    };
  }

  async #update({ id }: Export, data: Prisma.ExportUpdateManyMutationInput): Promise<void> {
    await this.services.db.export
      .updateMany({ where: { id }, data })
      .catch((error: unknown) => logError("An export's state was not recorded", error));
  }
}

export function sweepExports({ db, images, closing }: AssetServices): Promise<void> {
  return keepSweeping(closing, 'exports', async () => {
    const where = {
      expiresAt: { lte: new Date() },
      aliveAt: { lt: new Date(Date.now() - ABANDONED_AFTER_MS) },
    };
    for (const expired of await db.export.findMany({ where })) {
      await images.remove(expired);
      await db.export.deleteMany({ where: { id: expired.id } });
    }
  });
}
