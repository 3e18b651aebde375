import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { AssetServices, FileKey } from '@/lib/assets/file-store';
import type { Queries } from '@/lib/platform/database/connection';
import {
  contentKeyOf,
  nextExpiry,
  OPEN_STATUSES,
  removeExportFiles,
  scratchFolder,
  scratchNameOf,
  waitDeadline,
} from './export-rows';

/** An export with no heartbeat for this long has lost its process. */
const ABANDONED_AFTER_SECONDS = 30;
/** The export may be what kills its process, so it is not tried for ever. */
const MAX_INTERRUPTIONS = 3;
const INTERRUPTED = `The studio stopped ${MAX_INTERRUPTIONS} times while it made this export, so it was given up.`;
const NEVER_TAKEN = 'No process of the studio took this export within a day. A video needs ffmpeg.';

/** For a process that starts alone, and so knows that no other is writing an export or has ffmpeg. */
export async function abandonExports(db: Queries): Promise<void> {
  await db.export.updateMany({
    where: { status: { in: ['preparing', 'running'] } },
    data: { aliveAt: new Date(0) },
  });
  // The time that the studio was off is not time that an export waited in vain.
  await db.export.updateMany({ where: { status: 'waiting' }, data: { expiresAt: waitDeadline() } });
  await db.installation.updateMany({ data: { ffmpegSeenAt: null } });
}

/** Puts a dead process's exports back into the queue, and fails those that cannot be made. */
async function recoverExports(
  { db, fileStore }: AssetServices,
  runningHere: string[],
): Promise<void> {
  // After a laptop's sleep, this process's own exports look as old as any.
  await db.$executeRaw`
    UPDATE "Export" SET status = 'waiting', progress = 0, interruptions = interruptions + 1,
      "expiresAt" = ${waitDeadline()}
    WHERE status = 'running' AND id <> ALL(${runningHere}::text[])
      AND "aliveAt" < now() - make_interval(secs => ${ABANDONED_AFTER_SECONDS})
      AND interruptions + 1 < ${MAX_INTERRUPTIONS}`;
  const failed = await db.$queryRaw<FileKey[]>`
    UPDATE "Export" SET status = 'failed', "expiresAt" = ${nextExpiry()},
      failure = CASE status WHEN 'running' THEN ${INTERRUPTED} WHEN 'waiting' THEN ${NEVER_TAKEN} END
    WHERE id <> ALL(${runningHere}::text[]) AND (
      status = 'waiting' AND "expiresAt" < now()
      OR "aliveAt" < now() - make_interval(secs => ${ABANDONED_AFTER_SECONDS})
        AND (status = 'preparing' OR status = 'running' AND interruptions + 1 >= ${MAX_INTERRUPTIONS}))
    RETURNING id, "workspaceId"`;
  for (const key of failed) await removeExportFiles(fileStore, key);
}

/** Each machine has a scratch folder of its own, so this goes by the folder and not by the rows. */
async function removeScratch({ db, settings }: AssetServices): Promise<void> {
  const folder = scratchFolder(settings);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // The data folder may be one that already had a folder of this name.
  const names = (await readdir(folder)).filter((name) => name.startsWith('export_'));
  if (names.length === 0) return;
  const select = { id: true, attempt: true };
  const running = await db.export.findMany({ where: { status: 'running' }, select });
  const inUse = new Set(running.map(scratchNameOf));
  for (const name of names)
    if (!inUse.has(name)) await rm(join(folder, name), { recursive: true, force: true });
}

/** The row goes last, so that a crash here repeats this. */
async function removeExpired({ db, fileStore }: AssetServices): Promise<void> {
  const rows = await db.export.findMany({
    where: { status: { notIn: OPEN_STATUSES }, expiresAt: { lte: new Date() } },
    select: { id: true, workspaceId: true, status: true },
  });
  for (const { status, ...key } of rows) {
    // Looking for parts reads a whole folder, and a finished export has none.
    if (status === 'ready')
      await Promise.all([key, contentKeyOf(key)].map((one) => fileStore.remove(one)));
    else await removeExportFiles(fileStore, key);
    await db.export.deleteMany({ where: key });
  }
}

export async function sweepExports(services: AssetServices, runningHere: string[]): Promise<void> {
  await recoverExports(services, runningHere);
  await removeScratch(services);
  await removeExpired(services);
}
