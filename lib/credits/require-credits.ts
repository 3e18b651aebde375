import { billableRoom } from '@/lib/rules/budget-room';
import { AppError } from '@/lib/rules/errors';
import { WALLET, type Budget, type Period } from './budget.contract';
import { isUsedUp, type DailyAllowance } from './failures';
import type { Balance } from './get-balance.contract';
import { countingAgainst, totalOf, type Limits, type Price } from './limits';
import { ceilingOf } from './read-budgets';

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

function walletShortfall(
  topUpUrl: string,
  { available, held }: Balance,
  needed: number,
): Shortfall {
  const message = `This needs ${creditsText(needed)} and the workspace has ${available.toLocaleString('en')}${heldNote(held)}. Nothing was bought.`;
  const next = `Ask an administrator for credits with request_budget (budgetId "${WALLET}") or at ${topUpUrl}, then repeat this call with the same requestId.`;
  return {
    needed,
    available,
    resetsAt: null,
    error: new AppError('insufficient_credits', message, { needed, available, topUpUrl, next }),
  };
}

function nameOf({ period, kind, name }: Budget): string {
  return `the ${PERIOD_WORDS[period]} budget of the ${kind} "${name}"`;
}

function howToRaise({ resetsAt, budgetId }: Budget): string {
  const wait = resetsAt ? `Wait until ${resetsAt}, or ask` : 'Ask';
  return `${wait} an owner for more: call request_budget with the budgetId ${budgetId}, and show your user its approveUrl. Then repeat this call with the same requestId.`;
}

function budgetExceeded(
  message: string,
  details: Omit<Shortfall, 'error'> & AppError['details'],
): Shortfall {
  return { ...details, error: new AppError('budget_exceeded', message, details) };
}

function budgetShortfall(topUpUrl: string, budget: Budget, needed: number): Shortfall {
  const { availableCredits: available, resetsAt = null, budgetId } = budget;
  const message = `This needs ${creditsText(needed)} and ${nameOf(budget)} has ${available.toLocaleString('en')} left${heldNote(budget.heldCredits)}. Nothing was bought.`;
  const next = howToRaise(budget);
  return budgetExceeded(message, { needed, available, topUpUrl, budget, budgetId, resetsAt, next });
}

/** A 402 for failures describes its limit as if it were a budget. */
const FAILURES_BUDGET = { kind: 'failures', name: 'Failure allowance' };
const FAILURES_ADVICE =
  'Find out why they fail with list_jobs. Models that cost nothing still work.';

function budgetFailuresShortfall(topUpUrl: string, budget: Budget, needed: number): Shortfall {
  const { failedCredits: usedCredits = 0, resetsAt = null, budgetId, period } = budget;
  const [available, limitCredits] = [billableRoom(budget), ceilingOf(budget)];
  const message = `Jobs worth ${creditsText(usedCredits)} failed in ways that the provider may still bill. Such failures must fit ${nameOf(budget)} too, which leaves ${available.toLocaleString('en')}${heldNote(budget.heldCredits)}, and this needs ${needed.toLocaleString('en')}. Nothing was bought.`;
  return budgetExceeded(message, {
    needed,
    available,
    topUpUrl,
    budget: { ...FAILURES_BUDGET, period, limitCredits, usedCredits, resetsAt, budgetId },
    budgetId,
    resetsAt,
    next: `${FAILURES_ADVICE} ${howToRaise(budget)}`,
  });
}

function allowanceShortfall(
  topUpUrl: string,
  allowance: DailyAllowance,
  needed: number,
): Shortfall {
  const { isWalletBound, ...figures } = allowance;
  const { resetsAt, usedCredits, limitCredits } = figures;
  const why = isWalletBound ? ', which is all that the wallet has held today' : '';
  const message = `Today, jobs worth ${creditsText(usedCredits)} failed in ways that the provider may still bill, and the daily allowance for that is ${limitCredits.toLocaleString('en')}${why}. Nothing was bought.`;
  const budgetId = isWalletBound ? WALLET : undefined;
  return budgetExceeded(message, {
    needed,
    available: 0,
    topUpUrl,
    budget: { ...FAILURES_BUDGET, period: 'day', ...figures, budgetId },
    budgetId,
    resetsAt,
    next: `${FAILURES_ADVICE} Wait until ${resetsAt}, or ask an administrator ${isWalletBound ? 'for credits' : 'to raise the allowance'}.`,
  });
}

/** Sorts the largest shortfall first; of two that are equal, the one whose limit resets later. */
function tightestFirst(a: Shortfall, b: Shortfall): number {
  const resetTime = ({ resetsAt }: Shortfall): number =>
    resetsAt ? Date.parse(resetsAt) : Number.MAX_SAFE_INTEGER;
  return b.needed - b.available - (a.needed - a.available) || resetTime(b) - resetTime(a);
}

/** Throws the 402 of the tightest limit that these prices would pass. A price of 0 passes none. */
export function requireCredits(
  topUpUrl: string,
  { balance, budgets, failureAllowance }: Limits,
  prices: Price[],
): void {
  const total = totalOf(prices);
  const shortfalls = total > balance.available ? [walletShortfall(topUpUrl, balance, total)] : [];
  const billable = prices.filter(({ isBillable, priceCredits }) => isBillable && priceCredits > 0);
  for (const budget of budgets) {
    const needed = totalOf(countingAgainst(budget, prices));
    if (needed > budget.availableCredits)
      shortfalls.push(budgetShortfall(topUpUrl, budget, needed));
    const billableCredits = totalOf(countingAgainst(budget, billable));
    if (billableCredits > billableRoom(budget))
      shortfalls.push(budgetFailuresShortfall(topUpUrl, budget, billableCredits));
  }
  // Where a low wallet both lacks credits and lowers the allowance, a top-up mends both: name the wallet.
  const isWalletFirst = failureAllowance.isWalletBound && total > balance.available;
  if (billable.length > 0 && isUsedUp(failureAllowance) && !isWalletFirst)
    shortfalls.push(allowanceShortfall(topUpUrl, failureAllowance, total));
  const [tightest] = shortfalls.sort(tightestFirst);
  if (tightest) throw tightest.error;
}
