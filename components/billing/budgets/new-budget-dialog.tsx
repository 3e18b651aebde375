import { useState, type ReactNode } from 'react';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { countOf } from '@/lib/client/format';
import type { Period } from '@/lib/credits/budget.contract';
import { CreditsInput, PeriodOptions, TargetSelect, type Target } from './budget-fields';
import { useBudgetAction, useBudgets } from './use-budgets';

interface NewBudgetDialogProps {
  workspaceId: string;
  suggested?: Target;
  onClose: () => void;
}

export function NewBudgetDialog({
  workspaceId,
  suggested = {},
  onClose,
}: NewBudgetDialogProps): ReactNode {
  const add = useBudgetAction('set_budget');
  const [target, setTarget] = useState(suggested);
  const [period, setPeriod] = useState<Period>('day');
  const replaced = useBudgets(workspaceId).data?.budgets.find(
    ({ userId, keyId, flowId, ...budget }) =>
      budget.period === period &&
      userId === target.userId &&
      keyId === target.keyId &&
      flowId === target.flowId,
  );
  return (
    <Dialog
      title="Add a budget"
      description="A purchase that would pass it is refused. What was bought earlier in the period counts."
      onClose={onClose}
    >
      <Form
        onSubmit={(text) =>
          add.mutate(
            { workspaceId, ...target, period, limitCredits: Number(text('credits')) },
            { onSuccess: onClose },
          )
        }
      >
        <TargetSelect workspaceId={workspaceId} value={target} onChange={setTarget} />
        <div className="grid grid-cols-2 gap-3">
          <CreditsInput label="Limit in credits" />
          <Select
            label="Period"
            value={period}
            onChange={(event) => setPeriod(event.target.value as Period)}
          >
            <PeriodOptions />
          </Select>
        </div>
        <p className="text-[13px] text-muted">
          A day starts at midnight UTC, and a week on Monday.
        </p>
        {replaced && !add.isPending && (
          <Notice tone="warning">
            This replaces the limit of {countOf(replaced.limitCredits, 'credit')} for the same
            period.
          </Notice>
        )}
        <DialogSubmit busy={add.isPending} error={add.error}>
          Add budget
        </DialogSubmit>
      </Form>
    </Dialog>
  );
}
