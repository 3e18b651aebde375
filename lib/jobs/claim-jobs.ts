import { ADVISORY_LOCKS, type Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import { orderOf, type JobRow, type JobServices } from './job-row';
import { announceJob, applyReport, LEASE_MS } from './record-report';

/** Shares a commit among several claims, without keeping the first of them waiting for long. */
const CLAIMS_PER_TRANSACTION = 8;

export interface Claim {
  job: JobRow;
  /** The id, and so the storage key, of the picture that this attempt will bring. */
  assetId: string;
  /** Its provider is paused, and this attempt finds out whether it works again. */
  probing?: boolean;
}

/**
 * The oldest due job at a provider with room, from the workspace that has the fewest there and has
 * waited longest for a turn. `submitted` jobs take up room too, or the provider's own queue would
 * run them past their deadline and still bill.
 */
async function lockNextJob(
  tx: Queries,
  concurrency: number,
  providers: string[],
): Promise<(JobRow & { probing: boolean }) | undefined> {
  const [job] = await tx.$queryRaw<(JobRow & { probing: boolean })[]>`
    WITH flying AS (
      SELECT "workspaceId", "workId", provider FROM "Job" WHERE status IN ('submitting', 'submitted')
    ), full_works AS (
      SELECT w.id FROM flying JOIN "Work" w ON w.id = flying."workId"
      GROUP BY w.id HAVING count(*) >= w."maxConcurrency"
    ), with_room AS (
      SELECT name, pause.provider IS NOT NULL AS probing
      FROM unnest(${providers}::text[]) AS name LEFT JOIN "ProviderPause" pause ON pause.provider = name
      WHERE (SELECT count(*) FROM flying WHERE provider = name)
          < least(${concurrency}::int, (SELECT concurrency FROM "ProviderLimit" WHERE provider = name))
        AND (pause.provider IS NULL OR (NOT pause.manual AND pause."retryAt" <= clock_timestamp()
          AND NOT EXISTS (SELECT FROM "Job" WHERE status = 'submitting' AND provider = name)))
    ), heads AS (
      SELECT head.id, with_room.probing FROM "Workspace" w CROSS JOIN with_room CROSS JOIN LATERAL (
        SELECT id FROM "Job" q
        WHERE status = 'queued' AND "workspaceId" = w.id AND provider = with_room.name
          AND "runAt" <= clock_timestamp() AND "deadlineAt" > clock_timestamp()
          AND "workId" NOT IN (SELECT id FROM full_works)
        ORDER BY sequence LIMIT 1
      ) head
    )
    SELECT j.*, heads.probing, clock_timestamp() AS now FROM "Job" j JOIN heads USING (id)
    WHERE j.status = 'queued'
    ORDER BY
      (SELECT count(*) FROM flying f WHERE f."workspaceId" = j."workspaceId" AND f.provider = j.provider),
      (SELECT max("claimedAt") FROM "Job" WHERE "workspaceId" = j."workspaceId") NULLS FIRST,
      j.sequence
    LIMIT 1 FOR NO KEY UPDATE OF j SKIP LOCKED`;
  return job;
}

/** Commits an attempt for each job that may be sent now. Call it again while `more` is true. */
export async function claimJobs(
  services: JobServices,
): Promise<{ claims: Claim[]; more: boolean }> {
  const providers = Object.keys(await services.providers.read(services.db));
  const claims = await services.db.$transaction(async (tx) => {
    // Counting and then claiming is safe only while no other process claims.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${ADVISORY_LOCKS.claims}::bigint)`;
    const taken: Claim[] = [];
    while (taken.length < CLAIMS_PER_TRANSACTION) {
      const queued = await lockNextJob(tx, services.settings.FLOW_STUDIO_CONCURRENCY, providers);
      if (!queued) break;
      const job = await applyReport(tx, queued, {
        event: { type: 'claimed' },
        detail: orderOf(queued).model.id,
      });
      const assetId = newId('img');
      await tx.jobAttempt.createMany({
        data: { jobId: job.id, number: job.attempt, assetId, startedAt: job.now },
      });
      taken.push({ job, assetId, probing: queued.probing });
    }
    return taken;
  });
  for (const { job } of claims) announceJob(services, job);
  return { claims, more: claims.length === CLAIMS_PER_TRANSACTION };
}

/** Bounds one sweep after a long downtime. The next takes the rest. */
const LEASES_PER_SWEEP = 100;

/** Leases the open jobs that need a look: due, past their deadline, or without a provider. */
export function leaseDueJobs({ db, providers }: JobServices, busyIds: string[]): Promise<JobRow[]> {
  return db.$queryRaw<JobRow[]>`
    WITH due AS MATERIALIZED (
      SELECT id FROM "Job"
      WHERE id <> ALL(${busyIds}::text[]) AND (
        (status IN ('submitting', 'submitted', 'ambiguous', 'fetched') AND "runAt" <= statement_timestamp())
        OR (status = 'queued' AND ("deadlineAt" <= statement_timestamp() OR provider <> ALL(${Object.keys(providers.fromSettings)}::text[] || ARRAY(SELECT provider FROM "ProviderAccount")))))
      ORDER BY "runAt" LIMIT ${LEASES_PER_SWEEP} FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE "Job" j SET "runAt" = clock_timestamp() + ${LEASE_MS}::int * interval '1 millisecond'
    FROM due WHERE j.id = due.id RETURNING j.*, clock_timestamp() AS now`;
}

/** Moves the time at which these jobs next need attention. A queued job's back-off is left alone. */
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
