import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Queries } from '@/lib/platform/database/connection';
import { logError } from '@/lib/platform/log';
import { keepSweeping } from '@/lib/platform/sweep';
import { lastSignOfLife, scratchFolder, type ExportServices } from './exporter';

const SWEEP_EVERY_MS = 30_000;
const KEY = { id: true, workspaceId: true } as const;

/** For a process that starts alone, and so knows that nobody is writing any. */
export async function abandonExports(db: Queries): Promise<void> {
  await db.export.updateMany({ where: { status: 'running' }, data: { aliveAt: new Date(0) } });
}

/** The row is marked last, so that a crash here repeats this. */
async function removeAbandoned({ db, fileStore, exporter }: ExportServices): Promise<void> {
  const where = { status: 'running', aliveAt: { lt: lastSignOfLife() } } as const;
  for (const key of await db.export.findMany({ where, select: KEY })) {
    // After a laptop's sleep, its own look as old as any.
    if (exporter.isWriting(key.id)) continue;
    await fileStore
      .removeParts(key)
      .catch((error: unknown) => logError("An export's parts were not removed", error));
    await fileStore.remove(key);
    await db.export.updateMany({ where: { ...where, ...key }, data: { status: 'failed' } });
  }
}

/** Each machine has a scratch folder of its own, so this goes by the folder and not by the rows. */
async function removeScratch({ db, settings }: ExportServices): Promise<void> {
  const folder = scratchFolder(settings);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const id of await readdir(folder)) {
    if (await db.export.count({ where: { id, status: 'running' } })) continue;
    await rm(join(folder, id), { recursive: true, force: true });
  }
}

async function removeExpired({ db, fileStore }: ExportServices): Promise<void> {
  const where = { status: { not: 'running' }, expiresAt: { lte: new Date() } } as const;
  for (const key of await db.export.findMany({ where, select: KEY })) {
    await fileStore.remove(key);
    await db.export.deleteMany({ where: key });
  }
}

/** Removes expired exports, and all that is left of those that went down with their process. */
export function sweepExports(services: ExportServices): Promise<void> {
  async function sweep(): Promise<void> {
    await removeAbandoned(services);
    await removeScratch(services);
    await removeExpired(services);
  }
  return keepSweeping(services.closing, 'exports', sweep, SWEEP_EVERY_MS);
}
