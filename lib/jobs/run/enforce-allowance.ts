import { IS_BILLABLE, isUsedUp, readAllowance } from '@/lib/credits/failures';
import { lockWallet } from '@/lib/credits/ledger';
import type { Platform } from '@/lib/platform/platform';
import type { JobRow } from '../state/job-row';
import { announceJob, applyReport, lockJobs } from '../state/record-report';

const ALLOWANCE_USED_UP = {
  code: 'budget_exceeded',
  message:
    "It was never sent: too many of its buyer's jobs have failed today in ways that the provider may still bill.",
};

/** Admission alone would let a queue that is already there fail, and be billed, to its end. */
export async function enforceAllowance(platform: Platform, job: JobRow): Promise<void> {
  if (!job.loss && job.status !== 'ambiguous') return;
  const { workspaceId, userId } = job;
  if (!isUsedUp((await readAllowance(platform.db, job)).failureAllowance)) return;
  const ended = await platform.db.$transaction(async (tx) => {
    await lockWallet(tx, workspaceId);
    const queued = await tx.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Job" j
      WHERE status = 'queued' AND "workspaceId" = ${workspaceId} AND "userId" = ${userId} AND ${IS_BILLABLE}`;
    const jobs = await lockJobs(
      tx,
      workspaceId,
      queued.map(({ id }) => id),
    );
    return applyReport(tx, jobs, () => ({
      event: { type: 'unrunnable' },
      error: ALLOWANCE_USED_UP,
    }));
  });
  for (const row of ended) announceJob(platform, row);
}
