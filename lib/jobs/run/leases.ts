import type { Queries } from '@/lib/platform/database/connection';
import type { JobRow, JobServices } from '../state/job-row';
import { LEASE_MS } from '../state/record-report';
import { DEADLINE_CLOCK, HELD_THROUGH } from './deadline-clock';

export type DueJob = JobRow & { overdue: boolean };

/** Bounds one sweep after a long downtime. The next takes the rest. */
const LEASES_PER_SWEEP = 100;

/** Leases the open jobs that need a look: due, past their deadline, or without a provider. */
export function leaseDueJobs({ db, providers }: JobServices, busyIds: string[]): Promise<DueJob[]> {
  // A stored account counts even if its key cannot be read, since entering that again mends it.
  return db.$queryRaw<DueJob[]>`
    WITH due AS MATERIALIZED (
      SELECT id FROM "Job"
      WHERE id <> ALL(${busyIds}::text[]) AND (
        (status IN ('submitting', 'submitted', 'ambiguous', 'fetched') AND "runAt" <= statement_timestamp())
        OR (status = 'queued' AND sequence > ${HELD_THROUGH} AND ("deadlineAt" <= ${DEADLINE_CLOCK} OR (provider <> ALL(${Object.keys(providers.fromSettings)}::text[])
          AND NOT EXISTS (SELECT FROM "ProviderAccount" a WHERE a.provider = "Job".provider AND (a.kinds = '{}' OR "Job".kind = ANY(a.kinds)))))))
      ORDER BY "runAt" LIMIT ${LEASES_PER_SWEEP} FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE "Job" j SET "runAt" = clock_timestamp() + ${LEASE_MS}::int * interval '1 millisecond'
    FROM due WHERE j.id = due.id RETURNING j.*, clock_timestamp() AS now, j."deadlineAt" <= ${DEADLINE_CLOCK} AS overdue`;
}

/** The job, if there is something to look for: a provider may have it, or may have had it. */
export async function readSentJob(db: Queries, jobId: string): Promise<DueJob | undefined> {
  const [job] = await db.$queryRaw<DueJob[]>`
    SELECT *, clock_timestamp() AS now, "deadlineAt" <= ${DEADLINE_CLOCK} AS overdue FROM "Job"
    WHERE id = ${jobId} AND status IN ('submitted', 'ambiguous', 'fetched', 'failed') AND attempt > 0`;
  return job;
}

/** Moves the time at which these jobs next need attention. A queued job is left alone. */
export async function postpone(db: Queries, jobIds: string[], delayMs: number): Promise<void> {
  // Locked rows are being changed anyway, and waiting for several of them could deadlock.
  await db.$executeRaw`
    UPDATE "Job" SET "runAt" = clock_timestamp() + ${Math.round(delayMs)}::int * interval '1 millisecond'
    WHERE id IN (
      SELECT id FROM "Job"
      WHERE id = ANY(${jobIds}::text[]) AND status IN ('submitting', 'submitted', 'ambiguous', 'fetched')
      FOR NO KEY UPDATE SKIP LOCKED)`;
}

/** For a process that starts alone: whoever held a lease is gone. */
export async function expireAllLeases(db: Queries): Promise<void> {
  await db.$executeRaw`
    UPDATE "Job" SET "runAt" = clock_timestamp() WHERE status IN ('submitting', 'submitted', 'ambiguous', 'fetched')`;
}
