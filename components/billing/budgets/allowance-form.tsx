import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import { CreditsInput } from './budget-fields';
import { useBudgetAction } from './use-budgets';

interface AllowanceFormProps {
  workspaceId: string;
  suggested: number;
  minimum?: number;
  action: string;
  onSaved: () => void;
}

export function AllowanceForm({
  workspaceId,
  suggested,
  minimum = 0,
  action,
  onSaved,
}: AllowanceFormProps): ReactNode {
  const save = useBudgetAction('set_failure_allowance');
  return (
    <Form
      onSubmit={(text) =>
        save.mutate({ workspaceId, limitCredits: Number(text('credits')) }, { onSuccess: onSaved })
      }
    >
      <CreditsInput
        label="Allowance in credits"
        hint="For each member with all their keys, each day."
        min={minimum}
        defaultValue={suggested}
      />
      <ErrorNotice error={save.error} />
      <Button type="submit" variant="primary" busy={save.isPending} className="self-end">
        {action}
      </Button>
    </Form>
  );
}
