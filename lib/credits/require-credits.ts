import { AppError } from '@/lib/platform/errors';
import { WALLET, type Budget, type FailureAllowance, type Period } from './budget.contract';
import type { Balance } from './get-balance.contract';
import { countingAgainst, isUsedUp, totalOf, type Limits, type Price } from './limits';

export function creditsText(credits: number): string {
  return `${credits.toLocaleString('en')} credit${credits === 1 ? '' : 's'}`;
}

const PERIOD_WORDS: Record<Period, string> = {
  day: 'daily',
  week: 'weekly',
  month: 'monthly',
  total: 'total',
};

interface Shortfall {
  needed: number;
  available: number;
  /** Null where waiting does not help. */
  resetsAt: string | null;
  error: AppError;
}

function heldNote(held: number): string {
  return held > 0 ? ` (${held.toLocaleString('en')} more held for open jobs)` : '';
}

function ofWallet(topUpUrl: string, { available, held }: Balance, needed: number): Shortfall {
  const message = `This needs ${creditsText(needed)} and the workspace has ${available.toLocaleString('en')}${heldNote(held)}. Nothing was bought.`;
  const next = `Ask an administrator for credits with request_budget (budgetId "${WALLET}") or at ${topUpUrl}, then repeat this call with the same requestId.`;
  return {
    needed,
    available,
    resetsAt: null,
    error: new AppError('insufficient_credits', message, { needed, available, topUpUrl, next }),
  };
}

function ofBudget(topUpUrl: string, budget: Budget, needed: number): Shortfall {
  const { availableCredits: available, resetsAt = null, budgetId } = budget;
  const which = `the ${PERIOD_WORDS[budget.period]} budget of the ${budget.kind} "${budget.name}"`;
  const message = `This needs ${creditsText(needed)} and ${which} has ${available.toLocaleString('en')} left${heldNote(budget.heldCredits)}. Nothing was bought.`;
  const wait = resetsAt ? `Wait until ${resetsAt}, or ask` : 'Ask';
  const next = `${wait} an owner for more: call request_budget with the budgetId ${budgetId}, and show your user its approveUrl. Then repeat this call with the same requestId.`;
  const details = { needed, available, topUpUrl, budget, budgetId, resetsAt, next };
  return { needed, available, resetsAt, error: new AppError('budget_exceeded', message, details) };
}

function ofAllowance(topUpUrl: string, allowance: FailureAllowance, needed: number): Shortfall {
  const { resetsAt, usedCredits, limitCredits } = allowance;
  const message = `Today, jobs worth ${creditsText(usedCredits)} failed in ways that the provider may still bill, and the daily allowance for that is ${limitCredits.toLocaleString('en')}. Nothing was bought.`;
  const next = `Find out why they fail with list_jobs. Then wait until ${resetsAt}, or ask an administrator to raise the allowance.`;
  const budget = { kind: 'failures', name: 'Failure allowance', period: 'day', ...allowance };
  return {
    needed,
    available: 0,
    resetsAt,
    error: new AppError('budget_exceeded', message, {
      needed,
      available: 0,
      topUpUrl,
      budget,
      resetsAt,
      next,
    }),
  };
}

/** The one that lacks most; of two that lack the same, the one that lasts longer. */
function tightestFirst(a: Shortfall, b: Shortfall): number {
  const lastsUntil = ({ resetsAt }: Shortfall): number =>
    resetsAt ? Date.parse(resetsAt) : Number.MAX_SAFE_INTEGER;
  return b.needed - b.available - (a.needed - a.available) || lastsUntil(b) - lastsUntil(a);
}

/** Throws the 402 of the tightest limit that these prices would pass. */
export function requireCredits(
  url: string,
  { balance, budgets, failureAllowance }: Limits,
  prices: Price[],
): void {
  const topUpUrl = `${url}/credits`;
  const total = totalOf(prices);
  const shortfalls = total > balance.available ? [ofWallet(topUpUrl, balance, total)] : [];
  for (const budget of budgets) {
    const needed = totalOf(countingAgainst(budget, prices));
    if (needed > budget.availableCredits) shortfalls.push(ofBudget(topUpUrl, budget, needed));
  }
  if (isUsedUp(failureAllowance)) shortfalls.push(ofAllowance(topUpUrl, failureAllowance, total));
  const [tightest] = shortfalls.sort(tightestFirst);
  if (tightest) throw tightest.error;
}
