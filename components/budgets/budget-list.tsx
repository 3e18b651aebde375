import type { ReactNode } from 'react';
import type { Budget } from '@/lib/credits/budget.contract';
import { BudgetMeter } from './budget-meter';

interface BudgetListProps {
  budgets: Budget[];
  /** Shown when there is none. */
  empty: string;
  actions?: (budget: Budget) => ReactNode;
}

export function BudgetList({ budgets, empty, actions }: BudgetListProps): ReactNode {
  return (
    <ul aria-label="Budgets" className="divide-y card">
      {budgets.length === 0 && <li className="p-6 text-center text-muted">{empty}</li>}
      {budgets.map((budget) => (
        <li key={budget.budgetId} className="p-4">
          <BudgetMeter budget={budget}>{actions?.(budget)}</BudgetMeter>
        </li>
      ))}
    </ul>
  );
}
