import type { ReactNode } from 'react';
import type { Budget } from '@/lib/credits/budget.contract';
import { tellApart } from '@/lib/rules/names';
import { BudgetMeter } from './budget-meter';

interface BudgetListProps {
  budgets: Budget[];
  /** Shown when there is no budget. */
  empty: string;
  actions?: (budget: Budget) => ReactNode;
}

const targetOf = ({ keyId, flowId, userId }: Budget): string => keyId ?? flowId ?? userId ?? '';

/**
 * Names are made for each target and not each budget, since a target may have one for each period.
 */
function namesOf(budgets: Budget[]): Map<string, string> {
  const targets = [...new Map(budgets.map((budget) => [targetOf(budget), budget])).values()];
  const ofKinds = [...new Set(targets.map(({ kind }) => kind))].flatMap((kind) =>
    tellApart(
      targets.filter((one) => one.kind === kind),
      'name',
      targetOf,
    ),
  );
  return new Map(ofKinds.map((budget) => [targetOf(budget), budget.name]));
}

export function BudgetList({ budgets, empty, actions }: BudgetListProps): ReactNode {
  const names = namesOf(budgets);
  return (
    <ul aria-label="Budgets" className="divide-y card">
      {budgets.length === 0 && <li className="p-6 text-center text-muted">{empty}</li>}
      {budgets.map((budget) => (
        <li key={budget.budgetId} className="p-4">
          <BudgetMeter budget={{ ...budget, name: names.get(targetOf(budget)) ?? budget.name }}>
            {actions?.(budget)}
          </BudgetMeter>
        </li>
      ))}
    </ul>
  );
}
