import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { billableRoom } from '@/lib/rules/budget-room';
import type { Budget } from './budget.contract';
import { isUsedUp, readAllowance, withFailures, type DailyAllowance } from './failures';
import type { Balance } from './get-balance.contract';
import { applyingTo, readBudgets, withUse } from './read-budgets';

/** The wallet, budgets and failure allowance that a caller's purchase must fit, as of `now`. */
export interface Limits {
  now: Date;
  balance: Balance;
  budgets: Budget[];
  failureAllowance: DailyAllowance;
}

export interface Price {
  priceCredits: number;
  /** The series whose budgets it counts against. */
  flowIds: string[];
  /** Its provider may bill it even if it fails. */
  isBillable: boolean;
}

/** A series' budget covers that series alone, and any other covers everything. */
export function covers({ flowId }: Budget, flowIds: (string | null)[]): boolean {
  return !flowId || flowIds.includes(flowId);
}

export function countingAgainst<Priced extends Price>(budget: Budget, prices: Priced[]): Priced[] {
  return prices.filter(({ flowIds }) => covers(budget, flowIds));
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

/** The most that the caller can spend now in those series, on models that are or are not billable. */
export function spendableOf(
  { balance, budgets, failureAllowance }: Limits,
  { flowIds, isBillable }: Omit<Price, 'priceCredits'>,
): number {
  if (isBillable && isUsedUp(failureAllowance)) return 0;
  const rooms = budgets
    .filter((budget) => covers(budget, flowIds))
    .map((budget) => (isBillable ? billableRoom(budget) : budget.availableCredits));
  return Math.min(balance.available, ...rooms);
}

/** To decide on a purchase, call it with the wallet locked: every change to these takes that lock. */
export async function readLimits(db: Queries, caller: Caller, balance: Balance): Promise<Limits> {
  const { now, failureAllowance } = await readAllowance(db, caller);
  const budgets = await readBudgets(db, applyingTo(caller), now);
  return { now, balance, failureAllowance, budgets: await withFailures(db, caller, budgets, now) };
}
