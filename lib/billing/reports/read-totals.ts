import type { Queries } from '@/lib/platform/database/connection';
import { Prisma } from '@/prisma/client/client';
import {
  groupIdOf,
  groupOf,
  IS_SPENDING,
  lookUpJob,
  NET_CREDITS,
  TRANSFERS_IN_TIME,
} from './dimensions';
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
  dimensions: Dimension[],
): Promise<{ dimension: Dimension; rows: Totals[] }[]> {
  // The rows are read once, split by all the dimensions together, and then summed for each.
  const ids = Prisma.sql`ARRAY[${Prisma.join(dimensions.map(groupIdOf))}]`;
  const sums = Prisma.raw(FIGURES.map((name) => `sum("${name}") AS "${name}"`).join());
  const breakdowns = dimensions.map(
    (dimension, index) => Prisma.sql`
      SELECT ${dimension}::text AS dimension, ${groupOf(dimension)} AS "group", to_jsonb(grouped) AS figures,
        coalesce("netCredits", 0) AS net, id
      FROM (SELECT ids[${index + 1}::int] AS id, ${sums} FROM parts GROUP BY 1) AS grouped`,
  );
  const rows = await db.$queryRaw<
    { dimension: Dimension; group: Group; figures: Record<keyof Figures, number | null> }[]
  >`
    WITH credits AS (
      SELECT ${ids} AS ids, ${NET_CREDITS} AS "netCredits",
        count(*) FILTER (WHERE t.kind = 'capture' AND j.kind = 'picture') AS pictures,
        count(*) FILTER (WHERE t.kind = 'capture') AS "chargedJobs",
        sum(t.credits) FILTER (WHERE t.kind = 'capture') AS "chargedCredits",
        sum(t.credits) FILTER (WHERE t.kind = 'refund') AS "refundedCredits"
      FROM ${TRANSFERS_IN_TIME} WHERE ${IS_SPENDING} AND ${transfersWithin(scope)} GROUP BY 1
    ), outcomes AS (
      SELECT ${ids} AS ids, count(*) AS "finishedJobs",
        count(*) FILTER (WHERE j.status <> 'succeeded') AS "failedJobs",
        count(*) FILTER (WHERE j.loss = 'write_off') AS "writeOffs",
        sum(j."priceCredits") FILTER (WHERE j.loss = 'write_off') AS "writeOffCredits"
      FROM "Job" j WHERE (j.status IN ('succeeded', 'failed') OR j.loss IS NOT NULL)
        AND ${jobsWithin(scope, Prisma.sql`j."endedAt"`)} GROUP BY 1
    ), dollars AS (
      SELECT ${ids} AS ids,
        sum(a."costUsd"::numeric) FILTER (WHERE NOT a."costIsEstimate") AS "reportedUsd",
        sum(a."costUsd"::numeric) FILTER (WHERE a."costIsEstimate") AS "estimatedUsd",
        sum(a."costUsd"::numeric) FILTER (WHERE j.status IN ('failed', 'cancelled')) AS "unchargedUsd"
      FROM "JobAttempt" a ${lookUpJob(Prisma.sql`a."jobId"`)}
      WHERE a."costUsd" IS NOT NULL AND ${jobsWithin(scope, Prisma.sql`a."startedAt"`)} GROUP BY 1
    ), parts AS (SELECT * FROM credits FULL JOIN outcomes USING (ids) FULL JOIN dollars USING (ids))
    ${Prisma.join(breakdowns, ' UNION ALL ')} ORDER BY net DESC, id`;
  return dimensions.map((dimension) => ({
    dimension,
    rows: rows
      .filter((row) => row.dimension === dimension)
      .map(({ group, figures }) => ({ ...group, ...figuresFrom((name) => figures[name] ?? 0) })),
  }));
}
