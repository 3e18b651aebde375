import type { Queries } from '@/lib/platform/database/connection';
import type { JobStatus } from '@/lib/rules/job-status';
import type { Job } from '@/prisma/client/client';
import { orderOf } from '../kinds/kinds';

const AT_PROVIDER: JobStatus[] = ['submitting', 'submitted'];

/** A job is slow after this many times what its model usually takes. */
const SLOW_FACTOR = 4;
/** Even a quick model may need this long to start. */
const SHORTEST_SLOW_MS = 60_000;

type TimedJob = Pick<Job, 'status' | 'claimedAt' | 'kind' | 'order'>;

/** When a provider got the job, and when it becomes slow. The wait in the queue does not count. */
export function timingOf(job: TimedJob): { startedAt: Date; slowAt: Date } | undefined {
  const { status, claimedAt } = job;
  if (!claimedAt || !AT_PROVIDER.includes(status)) return undefined;
  const limitMs = Math.max(
    SLOW_FACTOR * orderOf(job).model.expectedSeconds * 1000,
    SHORTEST_SLOW_MS,
  );
  return { startedAt: claimedAt, slowAt: new Date(claimedAt.getTime() + limitMs) };
}

export function isSlow(job: TimedJob): boolean {
  const timing = timingOf(job);
  return timing !== undefined && timing.slowAt <= new Date();
}

/** The concurrency limit bounds how many jobs this reads. */
export async function findSlowJobIds(db: Queries): Promise<string[]> {
  const jobs = await db.job.findMany({
    where: {
      status: { in: AT_PROVIDER },
      claimedAt: { lt: new Date(Date.now() - SHORTEST_SLOW_MS) },
    },
    select: { id: true, status: true, claimedAt: true, kind: true, order: true },
  });
  return jobs.filter(isSlow).map(({ id }) => id);
}
