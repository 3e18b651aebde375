import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { LoadFailure } from '@/components/ui/load-failure';
import { Skeleton } from '@/components/ui/skeleton';
import { BudgetActions } from './budget-actions';
import { BudgetList } from './budget-list';
import { NewBudgetDialog } from './new-budget-dialog';
import { useBudgets } from './use-budgets';

export function BudgetManager({ workspaceId }: { workspaceId: string }): ReactNode {
  const query = useBudgets(workspaceId);
  const [isAdding, setAdding] = useState(false);
  if (query.isPending) return <Skeleton block="h-31" />;
  if (!query.data) return <LoadFailure what="the budgets" query={query} />;
  return (
    <div className="flex flex-col gap-4">
      <BudgetList
        budgets={query.data.budgets}
        empty="No budgets yet. Only the balance limits what is spent."
        actions={(budget) => <BudgetActions workspaceId={workspaceId} budget={budget} />}
      />
      <Button icon={Plus} className="self-end" onClick={() => setAdding(true)}>
        Add a budget
      </Button>
      {isAdding && <NewBudgetDialog workspaceId={workspaceId} onClose={() => setAdding(false)} />}
    </div>
  );
}
