import { ADVISORY_LOCKS, type Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import type { Provider } from '@/lib/providers/provider';
import { chooseClaims, type Flying, type Waiting } from './choose-claims';
import { orderOf, type JobRow, type JobServices } from './job-row';
import { announceJob, applyReport, LEASE_MS } from './record-report';

/** For each provider. It bounds how long the first of them waits for the commit. */
const CLAIMS_PER_TRANSACTION = 100;

export interface Claim {
  job: JobRow;
  /** The id, and so the storage key, of the picture that this attempt will bring. */
  assetId: string;
  /** Its provider is paused, and this attempt finds out whether it works again. */
  probing?: boolean;
  /** Known already, so that sending needs no read. */
  provider?: Provider;
  hasReferences?: boolean;
}

interface Traffic {
  /** `submitted` jobs take up room too, or the provider's own queue would run them past their deadline and still bill. */
  flying: (Flying & { status: string })[];
  paused: { provider: string; mayProbe: boolean }[];
  /** Where an administrator has lowered the concurrency. */
  limits: Record<string, number>;
}

async function readTraffic(tx: Queries): Promise<Traffic> {
  const [traffic] = await tx.$queryRaw<Traffic[]>`
    SELECT
      (SELECT coalesce(json_agg(j), '[]') FROM (
        SELECT "workspaceId", "workId", provider, status FROM "Job" WHERE status IN ('submitting', 'submitted')) j) AS flying,
      (SELECT coalesce(json_agg(p), '[]') FROM (
        SELECT provider, NOT manual AND "retryAt" <= clock_timestamp() AS "mayProbe" FROM "ProviderPause") p) AS paused,
      (SELECT coalesce(json_object_agg(provider, concurrency), '{}') FROM "ProviderLimit") AS limits`;
  return traffic ?? { flying: [], paused: [], limits: {} };
}

/** How many more jobs a provider may be sent. A paused one gets a single job, to see if it works again. */
function roomAt(
  provider: string,
  { flying, paused, limits }: Traffic,
  concurrency: number,
): number {
  const there = flying.filter((job) => job.provider === provider);
  const limit = Math.min(concurrency, limits[provider] ?? Infinity);
  const room = Math.min(limit - there.length, CLAIMS_PER_TRANSACTION);
  const pause = paused.find((one) => one.provider === provider);
  if (!pause) return room;
  return pause.mayProbe && there.every(({ status }) => status !== 'submitting')
    ? Math.min(room, 1)
    : 0;
}

type Queued = JobRow & Waiting & { hasReferences: boolean };

/** For each workspace and provider, as many of its oldest due jobs as there is room for. */
function lockWaiting(tx: Queries, room: Map<string, number>, flying: Flying[]): Promise<Queued[]> {
  return tx.$queryRaw<Queued[]>`
    WITH full_works AS (
      SELECT id FROM unnest(${flying.map(({ workId }) => workId)}::text[]) AS flying (id) GROUP BY id
      HAVING count(*) >= (SELECT "maxConcurrency" FROM "Work" WHERE id = flying.id)
    )
    SELECT j.*, clock_timestamp() AS now,
      (SELECT "maxConcurrency" FROM "Work" WHERE id = j."workId"),
      (SELECT max("claimedAt") FROM "Job" WHERE "workspaceId" = w.id) AS "lastTurnAt",
      EXISTS (SELECT FROM "JobReference" WHERE "jobId" = j.id) AS "hasReferences"
    FROM "Workspace" w, unnest(${[...room.keys()]}::text[], ${[...room.values()]}::int[]) AS p (name, room), LATERAL (
      SELECT * FROM "Job"
      WHERE status = 'queued' AND "workspaceId" = w.id AND provider = p.name
        AND "runAt" <= clock_timestamp() AND "deadlineAt" > clock_timestamp()
        AND "workId" NOT IN (SELECT id FROM full_works)
      ORDER BY sequence LIMIT p.room FOR NO KEY UPDATE SKIP LOCKED
    ) j`;
}

async function isAnyQueued(db: Queries): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`SELECT 1 FROM "Job" WHERE status = 'queued' LIMIT 1`;
  return rows.length > 0;
}

/** Commits an attempt for each job that may be sent now. Call it again while `more` is true. */
export async function claimJobs(
  services: JobServices,
  { justAdmitted = false } = {},
): Promise<{ claims: Claim[]; more: boolean }> {
  const { db, settings } = services;
  // Most calls follow a job's end and find nothing, which should cost no transaction.
  if (!justAdmitted && !(await isAnyQueued(db))) return { claims: [], more: false };

  const result = await db.$transaction(async (tx) => {
    // Counting and then claiming is safe only while no other process claims.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${ADVISORY_LOCKS.claims}::bigint)`;
    const traffic = await readTraffic(tx);
    // After the pauses, so that one ended by a new key is never followed by the old key.
    const adapters: Record<string, Provider | undefined> = await services.providers.read(tx);
    const room = new Map(
      Object.keys(adapters)
        .map((name) => [name, roomAt(name, traffic, settings.FLOW_STUDIO_CONCURRENCY)] as const)
        .filter(([, places]) => places > 0),
    );
    const waiting = await lockWaiting(tx, room, traffic.flying);
    const chosen = chooseClaims(waiting, traffic.flying, room);
    const attempts = new Map(
      chosen.map(({ id, hasReferences }) => [id, { assetId: newId('img'), hasReferences }]),
    );
    const jobs = await applyReport(tx, chosen, (job) => ({
      event: { type: 'claimed' },
      detail: orderOf(job).model.id,
      storageKey: attempts.get(job.id)?.assetId,
    }));
    const claims = jobs.flatMap((job) => {
      const attempt = attempts.get(job.id);
      const probing = traffic.paused.some(({ provider }) => provider === job.provider);
      return attempt ? { ...attempt, job, probing, provider: adapters[job.provider] } : [];
    });
    // A list that was cut short may hide jobs that could go too.
    const wasCut = [...room].some(
      ([name, places]) => waiting.filter(({ provider }) => provider === name).length >= places,
    );
    return { claims, more: claims.length > 0 && wasCut };
  });
  for (const { job } of result.claims) announceJob(services, job);
  return result;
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
