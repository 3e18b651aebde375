import { lockWallet } from '@/lib/credits/ledger';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { OPEN_STATUSES } from '@/lib/rules/job-status';
import type { Prisma } from '@/prisma/client/client';
import type { JobError } from '../job.contract';
import type { PurchaseServices } from '../run/dispatcher';
import { postpone } from '../run/leases';
import type { JobRow } from './job-row';
import { announceJob, applyReport, lockJobs } from './record-report';

export function cancelledBy({ name, keyId }: Caller): JobError & { byPerson: boolean } {
  return { code: 'cancelled', message: `${name} cancelled it.`, byPerson: keyId === null };
}

/**
 * Cancels the matching jobs that are queued, and flags those that a provider may have.
 * Returns the ones that changed, for `announceCancels` after the commit.
 */
export async function cancelJobs(
  tx: Queries,
  where: Prisma.JobWhereInput & { workspaceId: string },
  { byPerson = false, ...why }: JobError & { byPerson?: boolean },
): Promise<JobRow[]> {
  await lockWallet(tx, where.workspaceId);
  const open = await tx.job.findMany({
    where: { ...where, status: { in: [...OPEN_STATUSES] } },
    select: { id: true },
  });
  const ids = open.map(({ id }) => id);
  const changed = await applyReport(tx, await lockJobs(tx, where.workspaceId, ids), () => ({
    event: { type: 'cancel_asked' },
    error: why,
  }));
  // These jobs become due at once, so that their providers are told to stop.
  await postpone(
    tx,
    changed.filter(({ status }) => status === 'submitted').map(({ id }) => id),
    0,
  );
  if (byPerson) {
    await tx.job.updateMany({
      where: { id: { in: ids } },
      data: { cancelledByPerson: true },
    });
  }
  return changed;
}

export function announceCancels(services: PurchaseServices, jobs: JobRow[]): void {
  for (const job of jobs) announceJob(services, job);
  services.dispatcher.sweep();
}
