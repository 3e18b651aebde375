import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import type { Budget } from '@/lib/credits/budget.contract';
import { CreditsInput } from '../budgets/credits-input';
import { useBudgetAction } from '../budgets/use-budgets';

interface RaiseFormProps {
  budget: Budget;
  /** How many credits too few it has. */
  lacking: number;
  andThen: string;
  onRaised: () => void;
}

export function RaiseForm({ budget, lacking, andThen, onRaised }: RaiseFormProps): ReactNode {
  const raise = useBudgetAction('set_budget');
  const { period, userId, keyId, flowId, limitCredits } = budget;
  const minimum = limitCredits + Math.max(0, lacking);
  return (
    <Form
      onSubmit={(text) =>
        raise.mutate(
          { period, userId, keyId, flowId, limitCredits: Number(text('credits')) },
          { onSuccess: onRaised },
        )
      }
    >
      <CreditsInput
        label="New limit in credits"
        hint="It stays until you change it under Credits."
        min={minimum}
        defaultValue={minimum}
      />
      <ErrorNotice error={raise.error} />
      <Button type="submit" variant="primary" busy={raise.isPending} className="self-end">
        Raise the limit and {andThen}
      </Button>
    </Form>
  );
}
