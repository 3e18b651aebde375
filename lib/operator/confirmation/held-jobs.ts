import { cancelJobs, cancelledBy } from '@/lib/jobs/state/cancel-jobs';
import type { JobRow } from '@/lib/jobs/state/job-row';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { Prisma } from '@/prisma/client/client';

async function heldJobs(db: Queries): Promise<Prisma.JobWhereInput | null> {
  const { heldThroughSequence } = await db.installation.findFirstOrThrow();
  if (heldThroughSequence === null) return null;
  return { status: 'queued', sequence: { lte: heldThroughSequence } };
}

export async function countHeldJobs(
  db: Queries,
  among: { workspaceId?: string; flowId?: string } = {},
): Promise<number> {
  const held = await heldJobs(db);
  return held ? db.job.count({ where: { ...held, ...among } }) : 0;
}

export async function cancelHeldJobs(tx: Queries, caller: Caller): Promise<JobRow[]> {
  const held = await heldJobs(tx);
  if (!held) return [];
  const workspaces = await tx.job.groupBy({
    by: 'workspaceId',
    where: held,
    orderBy: { workspaceId: 'asc' },
  });
  const jobs: JobRow[] = [];
  for (const { workspaceId } of workspaces)
    jobs.push(...(await cancelJobs(tx, { workspaceId, AND: held }, cancelledBy(caller))));
  return jobs;
}
