import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { Semaphore } from 'async-mutex';
import { requireRoom, type AssetServices } from '@/lib/assets/file-store';
import { logError } from '@/lib/platform/log';
import type { Settings } from '@/lib/platform/settings';
import { AppError } from '@/lib/rules/errors';
import type { Export, Prisma } from '@/prisma/client/client';
import { refuseDeleted } from './deleted-since';
import { roomFor, type Draft, type Run } from './draft';

/** Each one holds its fonts and a picture in memory, and takes a core. */
const AT_ONCE = 2;
const HEARTBEAT_MS = 10_000;
const PROGRESS_EVERY_MS = 500;
/** An export that nobody has worked on for this long went down with its process. */
const ABANDONED_AFTER_MS = 60_000;
/** Counted from its end, and again from each link, so that no link outlives its file. */
const KEEP_MS = 3600_000;

export const nextExpiry = (): Date => new Date(Date.now() + KEEP_MS);
export const lastSignOfLife = (): Date => new Date(Date.now() - ABANDONED_AFTER_MS);

/** In the data folder, which is private and is swept. It holds a folder for each export's id. */
export function scratchFolder(settings: Settings): string {
  return join(settings.FLOW_STUDIO_DATA_DIR, 'scratch');
}

export interface ExportServices extends AssetServices {
  exporter: Exporter;
}

/** Writes exports into the image store, whether or not their callers still wait. */
export class Exporter {
  readonly #turns = new Semaphore(AT_ONCE);
  readonly #slowTurns = new Semaphore(1);
  readonly #running = new Map<string, Promise<void>>();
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
        this.#running.delete(row.id);
      });
    this.#running.set(row.id, work);
  }

  isWriting(id: string): boolean {
    return this.#running.has(id);
  }

  /** Resolves once the exports that closing the studio cut short are marked as failed. */
  async settled(): Promise<void> {
    await Promise.all(this.#running.values());
  }

  /** The room that was free when an export was asked for may be gone by its turn. */
  async #withRoom(bytes: number, write: () => Promise<string[]>): Promise<string[]> {
    requireRoom(this.services.fileStore, this.#claimedBytes + bytes, 'export');
    this.#claimedBytes += bytes;
    try {
      return await write();
    } finally {
      this.#claimedBytes -= bytes;
    }
  }

  async #write(row: Export, draft: Draft): Promise<string[]> {
    const { db, fileStore, settings, closing } = this.services;
    closing.throwIfAborted();
    // Either side failing, or the studio closing, stops both the writer and the store.
    const stop = new AbortController();
    const abort = (reason: unknown): void => stop.abort(reason);
    const out = new PassThrough({ signal: stop.signal }).on('error', abort);
    closing.addEventListener('abort', abort);
    const run = {
      fileStore,
      scratch: join(scratchFolder(settings), row.id),
      signal: stop.signal,
      warnings: new Set(draft.warnings),
      report: this.#reporter(row),
    };
    const check = (): Promise<void> => refuseDeleted(db, row).catch(abort);
    const watch = setInterval(() => void check(), HEARTBEAT_MS);
    await Promise.all([fileStore.put(row, out).catch(abort), draft.write(out, run).catch(abort)]);
    clearInterval(watch);
    closing.removeEventListener('abort', abort);
    await rm(run.scratch, { recursive: true, force: true });
    // A picture that was erased meanwhile found no file to take with it.
    await check();
    if (stop.signal.aborted) await fileStore.remove(row);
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
      .updateMany({ where: { id, status: 'running' }, data })
      .catch((error: unknown) => logError("An export's state was not recorded", error));
  }
}
