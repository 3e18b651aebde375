import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { Prisma } from '@/prisma/client/client';
import type { Budget, FailureAllowance } from './budget.contract';
import { periodAround } from './periods';

/**
 * Whether a failure of the job `j` counts against the limits on failures. Those limits stop a caller
 * from running up a provider's bill without spending credits. They do not apply where the provider
 * bills nothing, nor at a price of 0, where a success spends no credits either.
 */
export const IS_BILLABLE = Prisma.sql`j."priceCredits" > 0 AND (j."order"->'model'->>'estimatedCostUsd')::float8 > 0`;

export interface DailyAllowance extends FailureAllowance {
  /** The limit is the wallet's balance plus today's charges, as that is below the workspace's setting. */
  isWalletBound: boolean;
}

export function isUsedUp({ usedCredits, limitCredits }: FailureAllowance): boolean {
  return usedCredits > 0 && usedCredits >= limitCredits;
}

/**
 * The price of today's billable failures of a person and of all their keys. An `ambiguous` job counts
 * already, because it is written off only a quarter of an hour later.
 */
export async function readAllowance(
  db: Queries,
  { workspaceId, userId }: Pick<Caller, 'workspaceId' | 'userId'>,
): Promise<{ now: Date; failureAllowance: DailyAllowance }> {
  type Row = { now: Date; setting: number; usedCredits: number; walletToday: number | null };
  const [row] = await db.$queryRaw<Row[]>`
    SELECT clock.now, w."failureAllowanceCredits" AS setting, failed.credits AS "usedCredits",
      CASE WHEN failed.credits > 0 AND available + held < w."failureAllowanceCredits" THEN available + held + (
        SELECT coalesce(sum(CASE kind WHEN 'capture' THEN credits END), 0)::int FROM "Transfer"
        WHERE "workspaceId" = w.id AND "createdAt" >= date_trunc('day', clock.now, 'UTC')
      ) END AS "walletToday"
    FROM "Workspace" w JOIN "Wallet" ON "workspaceId" = w.id,
      date_trunc('milliseconds', statement_timestamp()) AS clock (now),
      LATERAL (
        SELECT coalesce(sum("priceCredits"), 0)::int AS credits FROM "Job" j
        WHERE j."workspaceId" = w.id AND "userId" = ${userId}
          AND (status = 'ambiguous' OR (loss IN ('write_off', 'refusal') AND "endedAt" >= date_trunc('day', clock.now, 'UTC')))
          AND ${IS_BILLABLE}
      ) AS failed
    WHERE w.id = ${workspaceId}`;
  if (!row) throw new Error(`Workspace ${workspaceId} does not exist.`);
  const { now, setting, usedCredits, walletToday } = row;
  const limitCredits = Math.min(setting, walletToday ?? setting);
  const resetsAt = (periodAround('day', now).endsAt ?? now).toISOString();
  const isWalletBound = limitCredits < setting;
  return { now, failureAllowance: { limitCredits, usedCredits, resetsAt, isWalletBound } };
}

/**
 * Adds to each budget the billable failures of its period. A key's budget also counts its maker's
 * other failures of today, or a new key would start afresh. A budget's own `ambiguous` jobs are left
 * out, because their holds count against it already.
 */
export async function withFailures(
  db: Queries,
  { workspaceId, userId }: Caller,
  budgets: Budget[],
  now: Date,
): Promise<Budget[]> {
  if (budgets.length === 0) return [];
  const today = periodAround('day', now).startsAt;
  const periods = budgets.map(({ budgetId, kind, period }) => ({
    budgetId,
    ofKey: kind === 'key',
    startsAt: periodAround(period, now).startsAt,
  }));
  const since = new Date(Math.min(...periods.map(({ startsAt }) => startsAt.getTime())));
  const rows = await db.$queryRaw<{ budgetId: string; credits: number }[]>`
    WITH failed AS MATERIALIZED (
      SELECT id, "userId", "priceCredits", loss, "endedAt" FROM "Job" j
      WHERE "workspaceId" = ${workspaceId}
        AND (status = 'ambiguous' OR (loss IN ('write_off', 'refusal') AND "endedAt" >= ${since}))
        AND ${IS_BILLABLE}
    )
    SELECT b."budgetId", sum(j."priceCredits")::int AS credits
    FROM jsonb_to_recordset(${JSON.stringify(periods)}::text::jsonb) AS b ("budgetId" text, "ofKey" bool, "startsAt" timestamptz)
    LEFT JOIN "BudgetPeriod" p USING ("budgetId", "startsAt"), failed j
    WHERE CASE WHEN EXISTS (SELECT FROM "BudgetHold" WHERE "jobId" = j.id AND "periodId" = p.id)
      THEN j.loss IS NOT NULL
      ELSE b."ofKey" AND j."userId" = ${userId} AND (j.loss IS NULL OR j."endedAt" >= ${today}) END
    GROUP BY b."budgetId"`;
  const failed = new Map(rows.map(({ budgetId, credits }) => [budgetId, credits]));
  return budgets.map((budget) => ({ ...budget, failedCredits: failed.get(budget.budgetId) }));
}
