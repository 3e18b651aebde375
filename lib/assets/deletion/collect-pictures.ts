import type { Database } from '@/lib/platform/database/connection';
import { DELETION_GRACE_DAYS } from '@/lib/platform/limits';
import { Loop } from '@/lib/platform/loop';
import type { AssetServices } from '../image-store';
import { removeThumbnails } from '../thumbnails';

const SWEEP_EVERY_MS = 3_600_000;
const PICTURES_PER_TRANSACTION = 200;
const KEY = { id: true, workspaceId: true } as const;

/** An open job names its pictures in its receipt. */
const IS_DUE = `
  a."collectedAt" IS NULL AND a."deletedAt" < now() - interval '${DELETION_GRACE_DAYS} days'
  AND NOT EXISTS (SELECT FROM "FlowAsset" WHERE "assetId" = a.id)
  AND NOT EXISTS (SELECT FROM "JobReference" WHERE "assetId" = a.id)
  AND NOT EXISTS (SELECT FROM "ImportedReference" WHERE "assetId" = a.id)
  AND NOT EXISTS (
    SELECT FROM "Job" j JOIN "BatchTask" t ON t."workspaceId" = j."workspaceId" AND t."jobId" = j.id
    WHERE j."workspaceId" = a."workspaceId" AND j."assetId" = a.id)`;

/**
 * A use that is not yet committed holds a lock through its foreign key, so its picture is skipped.
 * One that committed just before the lock is seen by the second statement.
 */
function giveUpSome(db: Database): Promise<number> {
  return db.$transaction(async (tx) => {
    const locked = await tx.$queryRawUnsafe<{ id: string }[]>(
      `SELECT id FROM "Asset" a WHERE ${IS_DUE} LIMIT ${PICTURES_PER_TRANSACTION} FOR UPDATE SKIP LOCKED`,
    );
    if (locked.length === 0) return 0;
    return tx.$executeRawUnsafe(
      `UPDATE "Asset" a SET "collectedAt" = now() WHERE id = ANY($1::text[]) AND ${IS_DUE}`,
      locked.map(({ id }) => id),
    );
  });
}

/** The row is marked before the file goes, so that after a crash the next run finishes the work. */
export async function collectPictures({
  db,
  images,
}: Pick<AssetServices, 'db' | 'images'>): Promise<void> {
  while ((await giveUpSome(db)) > 0);
  const where = { deletedAt: { not: null }, collectedAt: { not: null }, erased: false };
  for (const key of await db.asset.findMany({ where, select: KEY })) {
    await images.remove(key);
    await db.asset.updateMany({ where: key, data: { erased: true } });
  }
}

/** Collects now, and from time to time until the studio closes. Each machine has its own thumbnails. */
export function sweepPictures(services: AssetServices): Loop {
  let since = new Date(0);
  const loop = new Loop('Collecting deleted pictures', async () => {
    // The overlap covers another machine's clock, and a thumbnail that was being made.
    const next = new Date(Date.now() - SWEEP_EVERY_MS);
    await collectPictures(services);
    const where = { deletedAt: { not: null }, collectedAt: { gte: since } };
    for (const key of await services.db.asset.findMany({ where, select: KEY }))
      await removeThumbnails(services.settings, key);
    since = next;
  });
  const timer = setInterval(() => loop.run(), SWEEP_EVERY_MS).unref();
  services.closing.addEventListener('abort', () => clearInterval(timer));
  loop.run();
  return loop;
}
