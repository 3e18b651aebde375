import { lockWallet } from '@/lib/credits/ledger';
import type { Queries } from '@/lib/platform/database/connection';
import type { Prisma } from '@/prisma/client/client';
import type { JobRow } from './job-row';
import { OPEN_STATUSES, type JobError } from './job.contract';
import { applyReport, lockJob } from './record-report';

/**
 * Cancels the matching jobs that are queued, and flags those that a provider may have.
 * Returns the ones that changed, to be announced after the commit.
 */
export async function cancelJobs(
  tx: Queries,
  where: Prisma.JobWhereInput & { workspaceId: string },
  why: JobError,
): Promise<JobRow[]> {
  await lockWallet(tx, where.workspaceId);
  const open = await tx.job.findMany({
    where: { ...where, status: { in: [...OPEN_STATUSES] } },
    select: { id: true, workspaceId: true },
    orderBy: { sequence: 'asc' },
  });
  const changed: JobRow[] = [];
  for (const key of open) {
    const before = await lockJob(tx, key);
    const after = await applyReport(tx, before, { event: { type: 'cancel_asked' }, error: why });
    if (after !== before) changed.push(after);
  }
  return changed;
}
