import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import { WALLET, type BudgetRequest } from '@/lib/credits/budget.contract';
import { CreditsInput } from '../budgets/budget-fields';
import { useBudgetAction } from '../budgets/use-budgets';

const SUGGESTED_CREDITS = 50;

interface AskFormProps {
  /** Absent when the request is for credits in the wallet. */
  budgetId?: string;
  minimum?: number;
  onAsked: (request: BudgetRequest) => void;
}

export function AskForm({ budgetId, minimum = 1, onAsked }: AskFormProps): ReactNode {
  const ask = useBudgetAction('request_budget');
  return (
    <Form
      onSubmit={(text) =>
        ask.mutate(
          {
            budgetId: budgetId ?? WALLET,
            credits: Number(text('credits')),
            reason: text('reason'),
          },
          { onSuccess: onAsked },
        )
      }
    >
      <div className="grid gap-4 sm:grid-cols-[8.5rem_1fr] sm:gap-3">
        <CreditsInput
          label="Credits to ask for"
          min={minimum}
          defaultValue={Math.max(minimum, SUGGESTED_CREDITS)}
        />
        <Input label="What they are for" name="reason" required maxLength={500} />
      </div>
      <ErrorNotice error={ask.error} />
      <Button type="submit" variant="primary" busy={ask.isPending} className="self-end">
        Ask {budgetId ? 'an owner' : 'an administrator'}
      </Button>
    </Form>
  );
}
