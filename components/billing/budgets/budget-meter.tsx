import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { KIND_WORDS, nameBudget, PERIOD_WORDS } from '@/lib/client/budget-words';
import { countOf, formatNumber } from '@/lib/client/format';
import type { Budget } from '@/lib/credits/budget.contract';
import { billableRoom } from '@/lib/rules/budget-room';
import { ResetTime } from './reset-time';

interface BudgetMeterProps {
  budget: Budget;
  /** Leaves out the budget's name, where the screen already shows it. */
  unnamed?: boolean;
  /** The budget's actions. */
  children?: ReactNode;
}

export function BudgetMeter({ budget, unnamed, children }: BudgetMeterProps): ReactNode {
  const {
    kind,
    name,
    period,
    usedCredits,
    heldCredits,
    extraCredits,
    failedCredits = 0,
    warning,
  } = budget;
  const ceiling = budget.limitCredits + extraCredits;
  const { adjective, current } = PERIOD_WORDS[period];
  const use = `${formatNumber(usedCredits)} of ${countOf(ceiling, 'credit')} used ${current}`;
  const room = billableRoom(budget);
  const forPaid = room < budget.availableCredits ? `, ${formatNumber(room)} for paid models` : '';
  const isFull = warning === 100;
  const fill = isFull ? 'bg-danger' : warning ? 'bg-warning' : 'bg-accent';
  // A limit can be zero, or below what is already used.
  const share = (credits: number): string =>
    `${(100 * credits) / Math.max(1, ceiling, usedCredits)}%`;
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div className="flex items-center gap-2">
        <p className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2">
          {!unnamed && <bdi className="truncate font-medium">{name}</bdi>}
          <span className="text-[13px] text-muted first-letter:uppercase">
            {!unnamed && `${KIND_WORDS[kind]} · `}
            {adjective} budget
          </span>
        </p>
        {warning && (
          <span
            className={clsx(
              'flex shrink-0 items-center gap-1 text-[13px] font-medium',
              isFull ? 'text-danger' : 'text-warning',
            )}
          >
            <TriangleAlert className="size-3.5" />
            {isFull ? 'Used up' : `${Math.floor((100 * usedCredits) / ceiling)}% used`}
          </span>
        )}
        {children}
      </div>
      <div
        role="meter"
        aria-label={`The ${nameBudget(budget)}`}
        aria-valuemin={0}
        aria-valuemax={ceiling}
        aria-valuenow={Math.min(usedCredits, ceiling)}
        aria-valuetext={use}
        className="flex h-2 overflow-hidden rounded-full bg-ink/10"
      >
        <span className={fill} style={{ width: share(usedCredits - heldCredits) }} />
        <span className={`${fill} opacity-45`} style={{ width: share(heldCredits) }} />
      </div>
      <p className="flex flex-wrap justify-between gap-x-4 text-[13px] text-muted tabular-nums">
        <span>
          <span className="text-ink">{use}</span>
          {heldCredits > 0 && ` · ${formatNumber(heldCredits)} of them held`}
          {failedCredits > 0 && ` · failures worth ${formatNumber(failedCredits)}`}
          {extraCredits > 0 && ` · ${formatNumber(extraCredits)} extra approved`}
        </span>
        <span>
          {formatNumber(budget.availableCredits)} left{forPaid} ·{' '}
          <ResetTime time={budget.resetsAt} />
        </span>
      </p>
    </div>
  );
}
