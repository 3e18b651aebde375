import { z } from 'zod';
import { ADVISORY_LOCKS, type Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import { msUntilMoreRoom, roomDuring, type PauseState } from '@/lib/providers/pause-rules';
import { pauseCauseSchema } from '@/lib/providers/pause.contract';
import { noteSetback } from '@/lib/providers/pauses';
import type { Provider } from '@/lib/providers/provider';
import { Prisma } from '@/prisma/client/client';
import { orderOf, type JobRow, type JobServices } from '../state/job-row';
import { announceJob, applyReport } from '../state/record-report';
import { chooseClaims, type Waiting } from './choose-claims';
import { HELD_THROUGH } from './deadline-clock';
import type { StoreCheck } from './store-check';

/** For each provider. It bounds how long the first of them waits for the commit. */
const CLAIMS_PER_TRANSACTION = 100;

export interface Claim {
  job: JobRow;
  /** The id, and so the storage key, of the picture that this attempt will bring. */
  assetId: string;
  /** By this process's clock. */
  claimedAtMs: number;
  /** Its provider's pause, if it has one. This attempt shows whether it works again. */
  pause?: PauseState;
  /** Known already, so that sending needs no read. */
  provider: Provider;
  hasReferences: boolean;
}

export interface Claims {
  claims: Claim[];
  /** More jobs may be able to go at once. */
  more: boolean;
  /** When a pause next lets more jobs through. */
  againInMs: number;
}

const NO_CLAIMS: Claims = { claims: [], more: false, againInMs: Infinity };

const trafficSchema = z.object({
  now: z.date(),
  /** `submitted` jobs take up room too, or the provider's own queue would run them past their deadline and still bill. */
  inFlight: z.array(
    z.object({
      workspaceId: z.string(),
      workId: z.string(),
      provider: z.string(),
      claimedAt: z.coerce.date(),
      isAnswered: z.boolean(),
    }),
  ),
  pauses: z.record(
    z.string(),
    z.object({
      cause: pauseCauseSchema,
      reason: z.string(),
      since: z.coerce.date(),
      retryAt: z.coerce.date(),
      oneAtATime: z.boolean(),
      manual: z.boolean(),
    }),
  ),
  /** Where an administrator has lowered the concurrency. */
  limits: z.record(z.string(), z.int()),
});
type Traffic = z.infer<typeof trafficSchema>;

async function readTraffic(tx: Queries): Promise<Traffic> {
  const [traffic] = await tx.$queryRaw<unknown[]>`
    SELECT clock_timestamp() AS now,
      (SELECT coalesce(json_agg(j), '[]') FROM (
        SELECT "workspaceId", "workId", provider, "claimedAt", status = 'submitted' AS "isAnswered"
        FROM "Job" WHERE status IN ('submitting', 'submitted')) j) AS "inFlight",
      (SELECT coalesce(json_object_agg(provider, p), '{}') FROM "ProviderPause" p) AS pauses,
      (SELECT coalesce(json_object_agg(provider, concurrency), '{}') FROM "ProviderLimit") AS limits`;
  return trafficSchema.parse(traffic);
}

/** How many more jobs a provider may be sent. */
function roomAt(
  provider: string,
  { now, inFlight, pauses, limits }: Traffic,
  concurrency: number,
): number {
  const there = inFlight.filter((job) => job.provider === provider);
  const limit = Math.min(concurrency, limits[provider] ?? Infinity);
  const pause = pauses[provider];
  return Math.min(
    limit - there.length,
    pause ? roomDuring(pause, there, now) : Infinity,
    CLAIMS_PER_TRANSACTION,
  );
}

type Queued = JobRow & Waiting & { hasReferences: boolean };

/** For each workspace and provider, as many of its oldest due jobs as there is room for. */
function lockWaiting(
  tx: Queries,
  room: Map<string, number>,
  { inFlight, pauses }: Traffic,
): Promise<Queued[]> {
  // A job that keeps being refused, as by one model's own limit, must not always be the one that tries.
  const order = [...room.keys()].some((name) => pauses[name])
    ? Prisma.sql`attempt / 3, sequence`
    : Prisma.sql`sequence`;
  return tx.$queryRaw<Queued[]>`
    WITH full_works AS (
      SELECT id FROM unnest(${inFlight.map(({ workId }) => workId)}::text[]) AS flying (id) GROUP BY id
      HAVING count(*) >= (SELECT "maxConcurrency" FROM "Work" WHERE id = flying.id)
    )
    SELECT j.*, clock_timestamp() AS now,
      (SELECT "maxConcurrency" FROM "Work" WHERE id = j."workId"),
      (SELECT max("claimedAt") FROM "Job" WHERE "workspaceId" = w.id) AS "lastTurnAt",
      EXISTS (SELECT FROM "JobReference" WHERE "jobId" = j.id) AS "hasReferences"
    FROM "Workspace" w, unnest(${[...room.keys()]}::text[], ${[...room.values()]}::int[]) AS p (name, room), LATERAL (
      SELECT * FROM "Job"
      WHERE status = 'queued' AND "workspaceId" = w.id AND provider = p.name AND sequence > ${HELD_THROUGH}
        AND "runAt" <= clock_timestamp() AND "deadlineAt" > clock_timestamp()
        AND "workId" NOT IN (SELECT id FROM full_works)
      ORDER BY ${order} LIMIT p.room FOR NO KEY UPDATE SKIP LOCKED
    ) j`;
}

async function isAnyQueued(db: Queries): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM "Job" WHERE status = 'queued' AND sequence > ${HELD_THROUGH} LIMIT 1`;
  return rows.length > 0;
}

/** As a pause of each provider, the stall shows wherever a job waits, in every process. */
async function pauseForStorage(services: JobServices, reason: string): Promise<void> {
  const waiting = await services.db.job.groupBy({ by: ['provider'], where: { status: 'queued' } });
  for (const { provider } of waiting)
    await noteSetback(services, provider, { cause: 'storage', reason });
}

/** Commits an attempt for each job that may be sent now. Call it again while `more` is true. */
export async function claimJobs(
  services: JobServices,
  store: StoreCheck,
  { justAdmitted = false } = {},
): Promise<Claims> {
  const { db, settings } = services;
  // Most calls follow a job's end and find nothing, which should cost no transaction.
  if (!justAdmitted && !(await isAnyQueued(db))) return NO_CLAIMS;
  const problem = await store.problem();
  if (problem) return pauseForStorage(services, problem).then(() => NO_CLAIMS);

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
    const waiting = await lockWaiting(tx, room, traffic);
    const storable = Math.max(0, store.room() - traffic.inFlight.length);
    const chosen = chooseClaims(waiting, traffic.inFlight, room).slice(0, storable);
    const claimedAtMs = Date.now();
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
      const [provider, pause] = [adapters[job.provider], traffic.pauses[job.provider]];
      return attempt && provider ? { ...attempt, job, claimedAtMs, pause, provider } : [];
    });
    // A list that was cut short may hide jobs that could go too.
    const wasCut = [...room].some(
      ([name, places]) => waiting.filter(({ provider }) => provider === name).length >= places,
    );
    const waits = Object.values(traffic.pauses).map((pause) => msUntilMoreRoom(pause, traffic.now));
    return { claims, more: claims.length > 0 && wasCut, againInMs: Math.min(...waits) };
  });
  for (const { job } of result.claims) announceJob(services, job);
  return result;
}
