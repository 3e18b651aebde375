import type { Queries } from '@/lib/platform/database/connection';
import { Prisma } from '@/prisma/client/client';
import { DEADLINE_MS } from '../state/transitions';

/**
 * The time by which deadlines are judged. It stands still a minute after the last heartbeat, so a
 * process that wakes from sleep ends no job before `recordHeartbeat` has made up for the gap.
 */
export const DEADLINE_CLOCK = Prisma.sql`
  least(statement_timestamp(), (SELECT "tendedAt" + interval '1 minute' FROM "Installation"))`;

/** Queued jobs up to this one belong to the studio that this one is a copy of. */
export const HELD_THROUGH = Prisma.sql`coalesce((SELECT "heldThroughSequence" FROM "Installation"), 0)`;

/**
 * Records that the open jobs are being looked after. If nobody did for over a minute, they get that
 * time back. With no open job it writes nothing, so that an idle studio's disk can sleep.
 */
export async function recordHeartbeat(db: Queries): Promise<void> {
  await db.$executeRaw`
    WITH last AS MATERIALIZED (
      SELECT id, "tendedAt" FROM "Installation"
      WHERE ("tendedAt" > statement_timestamp() - interval '10 seconds') IS NOT TRUE AND EXISTS (
        SELECT FROM "Job" WHERE status IN ('queued', 'submitting', 'submitted', 'ambiguous', 'fetched'))
      FOR NO KEY UPDATE SKIP LOCKED
    ), heartbeat AS (
      UPDATE "Installation" i SET "tendedAt" = statement_timestamp() FROM last WHERE i.id = last.id
    ), gaps AS MATERIALIZED (
      SELECT j.id, statement_timestamp() - greatest(last."tendedAt", e."createdAt") AS gap
      FROM last, "Job" j JOIN "JobEvent" e ON e."jobId" = j.id AND e.version = j.version
      WHERE j.status IN ('queued', 'submitting', 'submitted', 'ambiguous', 'fetched')
        AND (last."tendedAt" > statement_timestamp() - interval '1 minute') IS NOT TRUE
        AND e."createdAt" < statement_timestamp() - interval '1 minute'
      ORDER BY j.sequence FOR NO KEY UPDATE OF j
    )
    UPDATE "Job" j SET "deadlineAt" = "deadlineAt" + gap, "sendBy" = "sendBy" + gap
    FROM gaps WHERE j.id = gaps.id`;
  // Renewed once an hour, so that a long held queue is not rewritten with every heartbeat.
  await db.$executeRaw`
    UPDATE "Job" SET "deadlineAt" = statement_timestamp() + ${DEADLINE_MS.queued}::int * interval '1 millisecond'
    WHERE id IN (
      SELECT id FROM "Job" WHERE status = 'queued' AND sequence <= ${HELD_THROUGH}
        AND "deadlineAt" < statement_timestamp() + ${DEADLINE_MS.queued}::int * interval '1 millisecond' - interval '1 hour'
      FOR NO KEY UPDATE SKIP LOCKED)`;
}
