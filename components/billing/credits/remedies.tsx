import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import { useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import type { Budget } from '@/lib/credits/budget.contract';
import { billableRoom, committedCredits } from '@/lib/rules/budget-room';
import { CreditsInput } from '../budgets/budget-fields';
import { BudgetMeter } from '../budgets/budget-meter';
import { useBudgetAction } from '../budgets/use-budgets';
import { AskAndWait } from './ask-and-wait';
import { Figures } from './figures';
import { TopUpForm } from './top-up-form';

// The remedies use the live balance over the 402's figures: a limit can rise while the dialog is
// open.

export interface Refused {
  needed: number;
  /** The verb on the button that resumes the purchase. */
  verb: string;
  resume: () => void;
}

export function WalletRemedy({
  available,
  ...refused
}: Refused & { available: number }): ReactNode {
  const { isAdministrator } = useSession().viewer;
  const left = useOperation('get_balance', {}).data?.available ?? available;
  const { needed, verb, resume } = refused;
  const minimum = Math.max(1, needed - left);
  return (
    <>
      <Gap needed={needed} left={left} />
      {isAdministrator ? (
        <TopUpForm minimum={minimum} andThen={verb} onGranted={resume} />
      ) : (
        <AskAndWait minimum={minimum} onApproved={resume} />
      )}
      {left >= needed && <GoAhead {...refused} />}
    </>
  );
}

export function BudgetRemedy({
  budget: named,
  countsFailures,
  ...refused
}: Refused & { budget: Budget; countsFailures?: boolean }): ReactNode {
  const { role } = useSession().viewer;
  const budgets = useOperation('get_balance', {}).data?.budgets;
  const current = budgets?.find(({ budgetId }) => budgetId === named.budgetId);
  const isRemoved = budgets && !current;
  const budget = current ?? named;
  const { needed, verb, resume } = refused;
  const left = countsFailures ? billableRoom(budget) : budget.availableCredits;
  const taken = countsFailures ? committedCredits(budget) : budget.usedCredits;
  const lacking = taken + needed - budget.limitCredits - budget.extraCredits;
  return (
    <>
      <Gap needed={needed} left={left} />
      <BudgetMeter budget={budget} unnamed={!countsFailures} />
      {role === 'owner' ? (
        <RaiseForm budget={budget} lacking={lacking} andThen={verb} onRaised={resume} />
      ) : (
        <AskAndWait budgetId={budget.budgetId} minimum={Math.max(1, lacking)} onApproved={resume} />
      )}
      {(isRemoved || left >= needed) && <GoAhead {...refused} />}
    </>
  );
}

function Gap({ needed, left }: { needed: number; left: number }): ReactNode {
  return (
    <Figures
      figures={[
        { label: 'Needed', credits: needed },
        { label: 'Left', credits: left },
      ]}
    />
  );
}

export function GoAhead({ verb, resume }: Refused): ReactNode {
  return <Button onClick={resume}>There is enough now: {verb}</Button>;
}

interface RaiseFormProps {
  budget: Budget;
  /** The credits that the budget lacks. */
  lacking: number;
  andThen: string;
  onRaised: () => void;
}

function RaiseForm({ budget, lacking, andThen, onRaised }: RaiseFormProps): ReactNode {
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
