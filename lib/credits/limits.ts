import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { Budget, FailureAllowance } from './budget.contract';
import type { Balance } from './get-balance.contract';
import { periodAround } from './periods';
import { applyingTo, readBudgets, withUse } from './read-budgets';

/** Everything that can stand between a caller and a purchase, at one moment of the database's clock. */
export interface Limits {
  now: Date;
  balance: Balance;
  budgets: Budget[];
  failureAllowance: FailureAllowance;
}

export interface Price {
  flowId: string | null;
  priceCredits: number;
}

/** A series' budget covers that series alone, and any other covers everything. */
export function covers(budget: Budget, flowId: string | null): boolean {
  return (budget.flowId ?? flowId) === flowId;
}

export function countingAgainst<Priced extends Price>(budget: Budget, prices: Priced[]): Priced[] {
  return prices.filter(({ flowId }) => covers(budget, flowId));
}

export function totalOf(prices: Price[]): number {
  return prices.reduce((sum, { priceCredits }) => sum + priceCredits, 0);
}

export function budgetAfter(budget: Budget, prices: Price[]): Budget {
  const credits = totalOf(countingAgainst(budget, prices));
  return withUse(
    { ...budget, heldCredits: budget.heldCredits + credits },
    budget.usedCredits + credits,
  );
}

/** The limits as they will be once these prices are held. */
export function afterHolding(limits: Limits, prices: Price[]): Limits {
  const { available, held, spent } = limits.balance;
  const credits = totalOf(prices);
  return {
    ...limits,
    balance: { available: available - credits, held: held + credits, spent },
    budgets: limits.budgets.map((budget) => budgetAfter(budget, prices)),
  };
}

export function isUsedUp({ usedCredits, limitCredits }: FailureAllowance): boolean {
  return usedCredits > 0 && usedCredits >= limitCredits;
}

/** The most that the caller can spend now: in this series, or else outside any. */
export function spendableOf(
  { balance, budgets, failureAllowance }: Limits,
  flowId: string | null,
): number {
  if (isUsedUp(failureAllowance)) return 0;
  const applying = budgets.filter((budget) => covers(budget, flowId));
  return Math.min(balance.available, ...applying.map(({ availableCredits }) => availableCredits));
}

/** A job in doubt counts already, since its write-off is a quarter of an hour away. */
export async function readAllowance(
  db: Queries,
  { workspaceId, userId, keyId }: Pick<Caller, 'workspaceId' | 'userId' | 'keyId'>,
): Promise<Pick<Limits, 'now' | 'failureAllowance'>> {
  const [row] = await db.$queryRaw<{ now: Date; limitCredits: number; usedCredits: number }[]>`
    SELECT clock.now, w."failureAllowanceCredits" AS "limitCredits", (
      SELECT coalesce(sum("priceCredits"), 0)::int FROM "Job"
      WHERE "workspaceId" = w.id AND "userId" = ${userId} AND "keyId" IS NOT DISTINCT FROM ${keyId}::text
        AND (status = 'ambiguous' OR (loss IN ('write_off', 'refusal') AND "endedAt" >= date_trunc('day', clock.now, 'UTC')))
    ) AS "usedCredits"
    FROM "Workspace" w, date_trunc('milliseconds', statement_timestamp()) AS clock (now) WHERE w.id = ${workspaceId}`;
  if (!row) throw new Error(`Workspace ${workspaceId} does not exist.`);
  const { now, ...allowance } = row;
  const resetsAt = (periodAround('day', now).endsAt ?? now).toISOString();
  return { now, failureAllowance: { ...allowance, resetsAt } };
}

/** To decide on a purchase, call it with the wallet locked: every change to these takes that lock. */
export async function readLimits(db: Queries, caller: Caller, balance: Balance): Promise<Limits> {
  const { now, failureAllowance } = await readAllowance(db, caller);
  return {
    now,
    balance,
    failureAllowance,
    budgets: await readBudgets(db, applyingTo(caller), now),
  };
}
