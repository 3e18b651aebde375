import { join } from 'node:path';
import type { FileKey, FileStore } from '@/lib/assets/file-store';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { logError } from '@/lib/platform/log';
import type { Settings } from '@/lib/platform/settings';
import type { Export, ExportLane, ExportStatus, Prisma } from '@/prisma/client/client';

export const OPEN_STATUSES: ExportStatus[] = ['preparing', 'waiting', 'running'];
export const isOpen = ({ status }: Pick<Export, 'status'>): boolean =>
  OPEN_STATUSES.includes(status);

/** Counted from an export's end, and again from each link, so that no link outlives its file. */
const KEEP_MS = 3600_000;
export const nextExpiry = (): Date => new Date(Date.now() + KEEP_MS);

/** An export that no process has taken by then fails, such as a video when ffmpeg has gone. */
const MAX_WAIT_MS = 24 * 3600_000;
export const waitDeadline = (): Date => new Date(Date.now() + MAX_WAIT_MS);

/** The exports that callers can still ask about. */
export const unexpired = (): Prisma.ExportWhereInput => ({
  OR: [{ status: { in: OPEN_STATUSES } }, { expiresAt: { gt: new Date() } }],
});

export const requesterIdOf = ({ keyId, userId }: Caller): string => keyId ?? userId;

/** Where an export's content is stored until the export has ended. */
export const contentKeyOf = ({ workspaceId, id }: FileKey): FileKey => ({
  workspaceId,
  id: `${id}.content`,
});

/** In the data folder, which is private. It holds a folder for each export that is being written. */
export const scratchFolder = (settings: Settings): string =>
  join(settings.FLOW_STUDIO_DATA_DIR, 'scratch');

/** Each attempt has its own, since a process that was frozen may wake up and remove its folder. */
export const scratchNameOf = ({ id, attempt }: Pick<Export, 'id' | 'attempt'>): string =>
  `${id}.${attempt}`;

/** Removes all that an export has in the store, whole or in part. */
export async function removeExportFiles(fileStore: FileStore, key: FileKey): Promise<void> {
  await fileStore.remove(contentKeyOf(key));
  await removeOutput(fileStore, key);
}

/** Removes what an attempt wrote, and leaves the content for the next one. */
export async function removeOutput(fileStore: FileStore, key: FileKey): Promise<void> {
  await fileStore.remove(key);
  // Not every bucket's policy allows listing uploads.
  await fileStore
    .removeParts(key)
    .catch((error: unknown) => logError("An export's parts were not removed", error));
}

/**
 * Marks the next export of a lane as running, and returns it. Workspaces take turns: first the one
 * with the fewest running, then the one whose last export started longest ago.
 */
export async function claimNextExport(db: Queries, lane: ExportLane): Promise<Export | undefined> {
  const [row] = await db.$queryRaw<Export[]>`
    UPDATE "Export"
    SET status = 'running', attempt = attempt + 1, progress = 0,
      "startedAt" = clock_timestamp(), "aliveAt" = clock_timestamp()
    WHERE id = (
      SELECT id FROM "Export" waiting, LATERAL (
        SELECT count(*) FILTER (WHERE status = 'running') AS running, max("startedAt") AS "lastStart"
        FROM "Export" WHERE "workspaceId" = waiting."workspaceId" AND lane = waiting.lane) workspace
      WHERE status = 'waiting' AND lane = ${lane}::"ExportLane"
      ORDER BY running, "lastStart" NULLS FIRST, "createdAt", id
      LIMIT 1 FOR NO KEY UPDATE OF waiting SKIP LOCKED)
    RETURNING *`;
  return row;
}

/** Records progress and a sign of life. False if the export was cancelled or given to another process. */
export async function renewClaim(db: Queries, claimed: Export, progress: number): Promise<boolean> {
  const count = await db.$executeRaw`
    UPDATE "Export" SET progress = ${progress}, "aliveAt" = clock_timestamp()
    WHERE id = ${claimed.id} AND attempt = ${claimed.attempt} AND status = 'running'`;
  return count > 0;
}

/** Takes a requester off an export's list, and returns whether anyone else is still on it. */
export async function removeRequester(
  db: Queries,
  id: string,
  requesterId: string,
): Promise<boolean> {
  const [row] = await db.$queryRaw<{ isWanted: boolean }[]>`
    UPDATE "Export" SET "requesterIds" = array_remove("requesterIds", ${requesterId}::text)
    WHERE id = ${id} RETURNING cardinality("requesterIds") > 0 AS "isWanted"`;
  return row?.isWanted ?? false;
}
