import type { AssetServices } from '@/lib/assets/image-store';
import { lockWallet } from '@/lib/credits/ledger';
import { OPEN_STATUSES, type JobError } from '@/lib/jobs/job.contract';
import { applyReport, lockJobs } from '@/lib/jobs/record-report';
import { DEADLINE_MS } from '@/lib/jobs/transitions';
import type { Queries } from '@/lib/platform/database/connection';
import { secretDigest } from '@/lib/platform/secret';
import { closeRequests, revokeKeys } from '../end-access';

/** This table exists from the moment a backup's rows are loaded until they are safe to run on. */
export const UNSETTLED = '_unsettled_restore';

const SETTLE_TIMEOUT_MS = 3_600_000;

const MAYBE_SENT: JobError = {
  code: 'restored_from_backup',
  message:
    'It was waiting when a backup was taken, and may have been sent since. The restored studio does not send it.',
};

async function failQueuedJobs(tx: Queries): Promise<number> {
  const queued = await tx.job.findMany({
    where: { status: 'queued' },
    select: { id: true, workspaceId: true },
  });
  for (const workspaceId of new Set(queued.map((job) => job.workspaceId))) {
    await lockWallet(tx, workspaceId);
    const jobs = await lockJobs(
      tx,
      workspaceId,
      queued.map(({ id }) => id),
    );
    await applyReport(tx, jobs, () => ({ event: { type: 'unrunnable' }, error: MAYBE_SENT }));
  }
  return queued.length;
}

/** Any of these may have been withdrawn after the backup was taken. */
async function endSignInsAndLinks(tx: Queries): Promise<void> {
  await tx.session.deleteMany();
  await tx.invitation.deleteMany();
  await tx.reviewLink.updateMany({ where: { revokedAt: null }, data: { revokedAt: new Date() } });
  await tx.installation.updateMany({ data: { setUpTokenHash: null } });
}

/** A token that was rotated away since would work again. A client's registration allows nothing. */
async function endConnections(tx: Queries): Promise<void> {
  await tx.oAuthRecord.deleteMany({ where: { kind: { not: 'Client' } } });
  const connections = await tx.apiKey.findMany({
    where: { clientId: { not: null }, revokedAt: null },
  });
  for (const { workspaceId, id: keyId } of connections) {
    await closeRequests(tx, { workspaceId, keyId }, 'Its connection ended with a restore.');
    await revokeKeys(tx, { workspaceId, keyId });
  }
}

/**
 * Makes restored rows safe to run on, and returns how many queued jobs it failed. Every start calls
 * it too, in case a restore was cut short just before. Otherwise it does nothing.
 */
export async function settleRestore({
  db,
  images,
  secret,
}: Pick<AssetServices, 'db' | 'images' | 'secret'>): Promise<number> {
  const found = await db.$queryRaw<
    unknown[]
  >`SELECT 1 WHERE to_regclass(${UNSETTLED}::text) IS NOT NULL`;
  if (found.length === 0) return 0;
  const imageStoreId = await images.id();
  return db.$transaction(
    async (tx) => {
      await tx.$executeRawUnsafe(`DROP TABLE IF EXISTS ${UNSETTLED}`);
      await tx.installation.updateMany({
        data: { imageStoreId, secretDigest: secretDigest(secret) },
      });
      await endSignInsAndLinks(tx);
      await endConnections(tx);
      // Their files last for a short while only, and are not in a backup.
      await tx.upload.deleteMany();
      await tx.export.deleteMany();
      const failed = await failQueuedJobs(tx);
      // The others are never sent again, and get time to ask their providers for the picture.
      const deadlineAt = new Date(Date.now() + DEADLINE_MS.ambiguous);
      await tx.job.updateMany({
        where: { status: { in: [...OPEN_STATUSES] }, deadlineAt: { lt: deadlineAt } },
        data: { deadlineAt },
      });
      return failed;
    },
    { timeout: SETTLE_TIMEOUT_MS },
  );
}
