import type { AssetServices } from '@/lib/assets/file-store';
import { lockWallet } from '@/lib/credits/ledger';
import type { JobError } from '@/lib/jobs/job.contract';
import { applyReport, lockJobs } from '@/lib/jobs/state/record-report';
import { DEADLINE_MS } from '@/lib/jobs/state/transitions';
import type { Queries } from '@/lib/platform/database/connection';
import { secretDigest } from '@/lib/platform/secret';
import { OPEN_STATUSES } from '@/lib/rules/job-status';
import { closeRequests, revokeKeys } from '@/lib/team/end-access';
import { suspendAccess } from '../confirmation/suspended-access';
import type { Backup } from './backup-file';
import { carrySecrets } from './secrets';
import { UNSETTLED } from './unfinished-restore';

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
  await tx.installation.updateMany({ data: { setUpTokenHash: null, restoreTokenHash: null } });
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

/** Their rows are from before, so without this they would look damaged, and be bought again. */
async function markErased(tx: Queries, ids: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Asset" SET "deletedAt" = coalesce("deletedAt", now()), "collectedAt" = now()
    WHERE id = ANY(${ids}::text[])`;
  await tx.candidate.updateMany({ where: { assetId: { in: ids } }, data: { discarded: true } });
}

/**
 * Makes restored rows safe to run on, in the commit that finishes the restore. Returns how many
 * jobs it failed, and which stored secrets it could not read.
 */
export async function settleRestore(
  { db, fileStore, secret }: Pick<AssetServices, 'db' | 'fileStore' | 'secret'>,
  { manifest, erasedIds }: Pick<Backup, 'manifest' | 'erasedIds'>,
  { keepAccess, oldSecret }: { keepAccess: boolean; oldSecret: string },
): Promise<{ failed: number; unreadable: string[] }> {
  const imageStoreId = await fileStore.id();
  return db.$transaction(
    async (tx) => {
      await tx.$executeRawUnsafe(`DROP TABLE ${UNSETTLED}`);
      await tx.installation.updateMany({
        // The queue is failed below, so the first start has no copy to look for.
        data: { imageStoreId, secretDigest: secretDigest(secret), fingerprint: null },
      });
      await endSignInsAndLinks(tx);
      await endConnections(tx);
      if (!keepAccess) await suspendAccess(tx, new Date(manifest.takenAt));
      await markErased(tx, erasedIds);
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
      return { failed, unreadable: await carrySecrets(tx, oldSecret, secret) };
    },
    { timeout: SETTLE_TIMEOUT_MS },
  );
}
