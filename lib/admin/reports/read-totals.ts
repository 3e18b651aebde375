import type { Queries } from '@/lib/platform/database/connection';
import { Prisma } from '@/prisma/client/client';
import { groupIdOf, groupOf, IS_SPENDING, NET_CREDITS, TRANSFERS } from './dimensions';
import {
  figuresSchema,
  type Dimension,
  type Figures,
  type Group,
  type Totals,
} from './report.contract';
import { jobsWithin, transfersWithin, type Scope } from './scope';

const FIGURES = figuresSchema.keyof().options;
const USD_DECIMALS = 6;

function figuresFrom(valueOf: (name: keyof Figures) => number): Figures {
  const entries = FIGURES.map((name) => [name, Number(valueOf(name).toFixed(USD_DECIMALS))]);
  return Object.fromEntries(entries) as Figures;
}

export function sumOf(rows: Figures[]): Figures {
  return figuresFrom((name) => rows.reduce((sum, row) => sum + row[name], 0));
}

/**
 * Credits count when they moved, failures when the job ended, and dollars when the request was
 * sent, as on the provider's invoice. So a group can have one of the three without the others.
 */
export async function readTotals(
  db: Queries,
  scope: Scope,
  dimension: Dimension,
): Promise<Totals[]> {
  const id = groupIdOf(dimension);
  const rows = await db.$queryRaw<
    { group: Group; figures: Record<keyof Figures, number | null> }[]
  >`
    WITH credits AS (
      SELECT ${id} AS id, ${NET_CREDITS} AS "netCredits",
        count(*) FILTER (WHERE t.kind = 'capture') AS pictures,
        sum(t.credits) FILTER (WHERE t.kind = 'capture') AS "chargedCredits",
        sum(t.credits) FILTER (WHERE t.kind = 'refund') AS "refundedCredits"
      FROM ${TRANSFERS} WHERE ${IS_SPENDING} AND ${transfersWithin(scope)} GROUP BY 1
    ), outcomes AS (
      SELECT ${id} AS id, count(*) AS "finishedJobs",
        count(*) FILTER (WHERE j.status <> 'succeeded') AS "failedJobs",
        count(*) FILTER (WHERE j.loss = 'write_off') AS "writeOffs",
        sum(j."priceCredits") FILTER (WHERE j.loss = 'write_off') AS "writeOffCredits"
      FROM "Job" j WHERE (j.status IN ('succeeded', 'failed') OR j.loss IS NOT NULL)
        AND ${jobsWithin(scope, Prisma.sql`j."endedAt"`)} GROUP BY 1
    ), dollars AS (
      SELECT ${id} AS id,
        sum(a."costUsd"::numeric) FILTER (WHERE NOT a."costIsEstimate") AS "reportedUsd",
        sum(a."costUsd"::numeric) FILTER (WHERE a."costIsEstimate") AS "estimatedUsd",
        sum(a."costUsd"::numeric) FILTER (WHERE j.status IN ('failed', 'cancelled')) AS "unchargedUsd"
      FROM "JobAttempt" a JOIN "Job" j ON j.id = a."jobId"
      WHERE a."costUsd" IS NOT NULL AND ${jobsWithin(scope, Prisma.sql`a."startedAt"`)} GROUP BY 1
    )
    SELECT ${groupOf(dimension)} AS "group", to_jsonb(grouped) AS figures
    FROM (SELECT * FROM credits FULL JOIN outcomes USING (id) FULL JOIN dollars USING (id)) AS grouped
    ORDER BY coalesce("netCredits", 0) DESC, id`;
  return rows.map(({ group, figures }) => ({
    ...group,
    ...figuresFrom((name) => figures[name] ?? 0),
  }));
}
