import type { Budget, Period } from '@/lib/credits/budget.contract';
import type { OutputOf } from './call';
import { countOf, isolate } from './format';

export const PERIOD_WORDS: Record<Period, { adjective: string; choice: string; current: string }> =
  {
    day: { adjective: 'daily', choice: 'Each day', current: 'today' },
    week: { adjective: 'weekly', choice: 'Each week', current: 'this week' },
    month: { adjective: 'monthly', choice: 'Each month', current: 'this month' },
    total: { adjective: 'total', choice: 'In total', current: 'so far' },
  };

export const KIND_WORDS: Record<Budget['kind'], string> = {
  workspace: 'Workspace',
  member: 'Member',
  key: 'Key',
  series: 'Series',
};

/** As in "daily budget of the key Storyboarder". */
export function nameBudget({ period, kind, name }: Budget): string {
  return `${PERIOD_WORDS[period].adjective} budget of the ${kind} “${isolate(name)}”`;
}

/** As in "in 3 hours". */
export function formatWait(time: string, now: number): string {
  const minutes = Math.max(1, Math.ceil((Date.parse(time) - now) / 60_000));
  if (minutes < 60) return `in ${countOf(minutes, 'minute')}`;
  const hours = Math.round(minutes / 60);
  return `in ${hours < 48 ? countOf(hours, 'hour') : countOf(Math.round(hours / 24), 'day')}`;
}

/** A request does not say what the refused purchase costs, so this never promises that it now fits. */
export function afterApproval({
  request,
  budget,
  balance,
}: OutputOf<'get_budget_request'>): string {
  const missing = request.credits - (request.approvedCredits ?? 0);
  const spendable = Math.min(balance.available, budget?.availableCredits ?? Infinity);
  return [
    missing > 0 && `That is ${countOf(missing, 'credit')} less than was asked for.`,
    `A purchase of more than ${countOf(spendable, 'credit')} is still refused.`,
  ]
    .filter(Boolean)
    .join(' ');
}
