import type { z } from 'zod';
import { assetUri } from '@/lib/assets/assets';
import { orderOf } from '@/lib/jobs/kinds/kinds';
import { JOB_DETAILS, titleOf } from '@/lib/jobs/read/present-job';
import { requireFilters } from '@/lib/jobs/read/read-work';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { timeRange } from '@/lib/platform/time-range';
import { Prisma } from '@/prisma/client/client';
import { listChargesContract, type Charge, type chargeGroupSchema } from './list-charges.contract';
import {
  allOf,
  GROUPINGS,
  IS_SPENDING,
  labelOf,
  withAccountsMerged,
  NET_CREDITS,
  totalsColumn,
  TRANSFERS,
  TRANSFERS_IN_TIME,
  type Grouping,
} from './reports/dimensions';
import { matchingTotals } from './reports/read-ledger';
import { UNASSIGNED } from './reports/report.contract';

type Input = z.output<typeof listChargesContract.input>;
type GroupBy = z.infer<typeof chargeGroupSchema>;
type Page = { charges: Charge[]; nextCursor?: string };

const GROUPS: Record<GroupBy, Grouping> = {
  ...GROUPINGS,
  work: { id: 'j."workId"' },
  day: { id: `to_char(t."createdAt" AT TIME ZONE 'UTC', 'YYYY-MM-DD')` },
};

function matching(workspaceId: string, { seriesId, workId, ...range }: Input): Prisma.Sql {
  const { gte, lt } = timeRange(range);
  const conditions = [
    Prisma.sql`t."workspaceId" = ${workspaceId} AND ${IS_SPENDING}`,
    gte && Prisma.sql`t."createdAt" >= ${gte}`,
    lt && Prisma.sql`t."createdAt" < ${lt}`,
    seriesId && Prisma.sql`j."flowId" = ${seriesId}`,
    workId && Prisma.sql`j."workId" = ${workId}`,
  ];
  return Prisma.sql`FROM ${gte && !workId ? TRANSFERS_IN_TIME : TRANSFERS} WHERE ${allOf(conditions)}`;
}

/**
 * Rows `t` that add up to the charges, each with its group's id. They come from LedgerTotal unless
 * the filter or the grouping needs a time or a work, which that table does not have.
 */
function summands(workspaceId: string, input: Input, groupBy?: GroupBy): Prisma.Sql {
  const { from, to, workId, seriesId } = input;
  if (from || to || workId || groupBy === 'work' || groupBy === 'day') {
    const id = Prisma.raw(groupBy ? withAccountsMerged(groupBy, GROUPS[groupBy].id) : 'NULL');
    return Prisma.sql`(SELECT ${id} AS id, t.kind, j.kind AS "jobKind", t.credits, 1 AS entries ${matching(workspaceId, input)}) t`;
  }
  const id = Prisma.raw(
    groupBy
      ? withAccountsMerged(groupBy, `nullif(${totalsColumn(groupBy)}, '${UNASSIGNED}')`)
      : 'NULL',
  );
  const where = matchingTotals({ workspaceId }, { kind: 'spending', seriesId });
  return Prisma.sql`(SELECT ${id} AS id, t.kind, t."jobKind", t.credits, t.entries FROM "LedgerTotal" t WHERE ${where}) t`;
}

async function readGroups(
  db: Queries,
  source: Prisma.Sql,
  group: Grouping,
  { limit, cursor }: Input,
): Promise<Page> {
  const offset = numberCursor(cursor) ?? 0;
  const rows = await db.$queryRaw<
    { id: string | null; label: string; credits: number; chargedJobs: number; pictures: number }[]
  >`
    SELECT grouped.*, ${labelOf(group)} AS label FROM (
      SELECT t.id, ${NET_CREDITS} AS credits,
        coalesce(sum(t.entries) FILTER (WHERE t.kind = 'capture'), 0)::int AS "chargedJobs",
        coalesce(sum(t.entries) FILTER (WHERE t.kind = 'capture' AND t."jobKind" = 'picture'), 0)::int AS pictures
      FROM ${source} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${limit + 1} OFFSET ${offset}) AS grouped
    ORDER BY credits DESC, id`;
  const charges = rows.slice(0, limit).map((row) => ({ ...row, id: row.id ?? undefined }));
  return { charges, nextCursor: rows.length > limit ? String(offset + limit) : undefined };
}

async function readCharges(
  db: Queries,
  source: Prisma.Sql,
  { limit, cursor }: Input,
): Promise<Page> {
  const found = await db.$queryRaw<{ id: bigint }[]>`
    SELECT t.id ${source} AND t.id < ${numberCursor(cursor) ?? Number.MAX_SAFE_INTEGER}::bigint ORDER BY t.id DESC LIMIT ${limit + 1}`;
  const rows = await db.transfer.findMany({
    where: { id: { in: found.slice(0, limit).map(({ id }) => id) } },
    orderBy: { id: 'desc' },
    include: {
      job: {
        include: {
          work: true,
          user: JOB_DETAILS.user,
          key: JOB_DETAILS.key,
          flow: { select: { name: true } },
        },
      },
    },
  });
  const charges = rows.flatMap(({ id, job, kind, credits, createdAt, reason }): Charge[] => {
    if (!job) return [];
    const resultUri = job.assetId ? assetUri(job.assetId) : undefined;
    const charge = {
      number: Number(id),
      label: titleOf(orderOf(job)),
      at: createdAt.toISOString(),
      jobId: job.id,
      jobKind: job.kind,
      workId: job.workId,
      requestId: job.work.requestId,
      model: orderOf(job).model.id,
      seriesId: job.flowId ?? undefined,
      seriesName: job.flow?.name,
      boughtBy: (job.key ?? job.user).name,
      resultUri,
      imageUri: job.kind === 'picture' ? resultUri : undefined,
    };
    return [
      kind === 'refund'
        ? { ...charge, kind, credits: -credits, reason: reason ?? undefined }
        : { ...charge, kind: 'charge', credits },
    ];
  });
  return { charges, nextCursor: found.length > limit ? String(rows.at(-1)?.id) : undefined };
}

export const listCharges = defineOperation(
  listChargesContract,
  async ({ db }: Platform, { caller }, input) => {
    await requireFilters(db, caller, input);
    const { workspaceId } = caller;
    const { groupBy } = input;
    const page = await (groupBy
      ? readGroups(db, summands(workspaceId, input, groupBy), GROUPS[groupBy], input)
      : readCharges(db, matching(workspaceId, input), input));
    const [total] = await db.$queryRaw<
      { credits: number }[]
    >`SELECT ${NET_CREDITS} AS credits FROM ${summands(workspaceId, input)}`;
    return { ...page, totalCredits: total?.credits ?? 0 };
  },
);
