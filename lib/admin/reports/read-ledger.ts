import { EFFECTS } from '@/lib/credits/ledger';
import type { Order } from '@/lib/jobs/job-row';
import { titleOf } from '@/lib/jobs/present-job';
import type { Queries } from '@/lib/platform/database/connection';
import { Prisma } from '@/prisma/client/client';
import { allOf, GROUPINGS, IS_SPENDING, NET_CREDITS, TRANSFERS } from './dimensions';
import type { LedgerFilter, Movements, Transfer, TransferKind } from './list-transfers.contract';
import { DIMENSION_FILTERS, JOB_DIMENSIONS, UNASSIGNED } from './report.contract';
import { transfersWithin, type Scope } from './scope';

/** Enough for a title. A whole prompt may be a hundred times as long. */
const PROMPT_START = 400;

function ofKind(kind: NonNullable<LedgerFilter['kind']>): Prisma.Sql {
  if (kind === 'spending') return IS_SPENDING;
  if (kind === 'write_off') return Prisma.sql`t.kind = 'release' AND j.loss = 'write_off'`;
  return Prisma.sql`t.kind = ${kind}::"TransferKind"`;
}

export function matching(scope: Scope, filter: LedgerFilter): Prisma.Sql {
  const ofJobs = JOB_DIMENSIONS.map((dimension) => {
    const value = filter[DIMENSION_FILTERS[dimension]];
    const id = Prisma.raw(GROUPINGS[dimension].id);
    if (value === UNASSIGNED) return Prisma.sql`j.id IS NOT NULL AND ${id} IS NULL`;
    return value && Prisma.sql`${id} = ${value}`;
  });
  return allOf([
    transfersWithin(scope),
    filter.kind && ofKind(filter.kind),
    filter.job_id && Prisma.sql`t."jobId" = ${filter.job_id}`,
    ...ofJobs,
  ]);
}

export async function readMovements(
  db: Queries,
  where: Prisma.Sql,
): Promise<{ count: number; totals: Movements }> {
  const rows = await db.$queryRaw<{ kind: TransferKind; count: number; credits: number }[]>`
    SELECT t.kind::text, count(*)::int, sum(t.credits)::float8 AS credits FROM ${TRANSFERS} WHERE ${where} GROUP BY 1`;
  const totals = { grant: 0, revoke: 0, hold: 0, release: 0, capture: 0, refund: 0 };
  for (const { kind, credits } of rows) totals[kind] = credits;
  return { count: rows.reduce((sum, { count }) => sum + count, 0), totals };
}

/** The balance is available plus held credits: what has been granted and not yet charged. */
export function changesOf(kind: TransferKind, credits: number): { balance: number; held: number } {
  const { available, held } = EFFECTS[kind];
  return { balance: credits * (available + held), held: credits * held };
}

type Row = Omit<Transfer, 'balanceChange' | 'heldChange' | 'job'> & {
  job?: Omit<NonNullable<Transfer['job']>, 'title'> & Pick<Order, 'prompt' | 'placement'>;
};

function present({ job, ...row }: Row): Transfer {
  const { balance, held } = changesOf(row.kind, row.credits);
  const transfer = {
    ...row,
    at: new Date(row.at).toISOString(),
    balanceChange: balance,
    heldChange: held,
  };
  if (!job) return transfer;
  const { prompt, placement, ...facts } = job;
  return { ...transfer, job: { ...facts, title: titleOf({ prompt, placement }) } };
}

/** Newest first. */
export async function readTransfers(
  db: Queries,
  where: Prisma.Sql,
  limit: number,
): Promise<Transfer[]> {
  const rows = await db.$queryRaw<{ row: Row }[]>`
    SELECT jsonb_strip_nulls(jsonb_build_object(
      'number', t.id, 'at', t."createdAt", 'kind', t.kind, 'credits', t.credits, 'reason', t.reason,
      'workspaceId', t."workspaceId", 'workspaceName', (SELECT name FROM "Workspace" WHERE id = t."workspaceId"),
      'madeBy', (SELECT name FROM "User" WHERE id = t."userId" AND t.kind IN ('grant', 'revoke', 'refund')),
      'job', CASE WHEN j.id IS NOT NULL THEN jsonb_build_object(
        'jobId', j.id, 'provider', j.provider, 'model', ${Prisma.raw(GROUPINGS.model.id)},
        'prompt', left(j."order" ->> 'prompt', ${PROMPT_START}::int), 'placement', j."order" -> 'placement',
        'member', (SELECT name FROM "User" WHERE id = j."userId"),
        'key', (SELECT name FROM "ApiKey" WHERE id = j."keyId"),
        'series', (SELECT name FROM "Flow" WHERE id = j."flowId"),
        'isWrittenOff', j.loss IS NOT DISTINCT FROM 'write_off',
        'refundableCredits', (SELECT ${NET_CREDITS} FROM "Transfer" t WHERE t."jobId" = j.id AND ${IS_SPENDING})
      ) END)) AS "row"
    FROM ${TRANSFERS} WHERE ${where} ORDER BY t.id DESC LIMIT ${limit}`;
  return rows.map(({ row }) => present(row));
}
