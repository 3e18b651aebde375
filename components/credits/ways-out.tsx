import type { ReactNode } from 'react';
import { AllowanceForm } from '@/components/budgets/allowance-form';
import { BudgetMeter } from '@/components/budgets/budget-meter';
import { ResetTime } from '@/components/budgets/reset-time';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import type { Budget, FailureAllowance } from '@/lib/credits/budget.contract';
import { AskAndWait } from './ask-and-wait';
import { Figures } from './figures';
import { RaiseForm } from './raise-form';
import { TopUpForm } from './top-up-form';

// Each of these prefers the balance to what the 402 said: a limit can lift while the dialog is open.

interface Refused {
  needed: number;
  /** What going ahead is called. */
  verb: string;
  resume: () => void;
}

export function WalletWayOut({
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

export function BudgetWayOut({
  budget: named,
  ...refused
}: Refused & { budget: Budget }): ReactNode {
  const { role } = useSession().viewer;
  const budgets = useOperation('get_balance', {}).data?.budgets;
  const current = budgets?.find(({ budgetId }) => budgetId === named.budgetId);
  const isRemoved = budgets && !current;
  const budget = current ?? named;
  const { needed, verb, resume } = refused;
  const left = budget.availableCredits;
  const lacking = budget.usedCredits + needed - budget.limitCredits - budget.extraCredits;
  return (
    <>
      <Gap needed={needed} left={left} />
      <BudgetMeter budget={budget} unnamed />
      {role === 'owner' ? (
        <RaiseForm budget={budget} needed={needed} andThen={verb} onRaised={resume} />
      ) : (
        <AskAndWait budgetId={budget.budgetId} minimum={Math.max(1, lacking)} onApproved={resume} />
      )}
      {(isRemoved || left >= needed) && <GoAhead {...refused} />}
    </>
  );
}

export function FailuresWayOut({
  allowance,
  ...refused
}: Refused & { allowance: FailureAllowance }): ReactNode {
  const { isAdministrator, workspaceId } = useSession().viewer;
  const { usedCredits, limitCredits, resetsAt } =
    useOperation('get_balance', {}).data?.failureAllowance ?? allowance;
  return (
    <>
      <Figures
        figures={[
          { label: 'Failed today', credits: usedCredits },
          { label: 'Allowance', credits: limitCredits },
        ]}
      />
      <Notice tone="info">
        The allowance <ResetTime time={resetsAt} />. The Jobs screen says why each picture failed.
        {!isAdministrator &&
          ' To go on sooner, ask an administrator to raise it under Admin, Budgets.'}
      </Notice>
      {isAdministrator && (
        <AllowanceForm
          workspaceId={workspaceId}
          minimum={allowance.usedCredits + 1}
          suggested={allowance.usedCredits + refused.needed}
          action={`Raise the allowance and ${refused.verb}`}
          onSaved={refused.resume}
        />
      )}
      {(usedCredits === 0 || usedCredits < limitCredits) && <GoAhead {...refused} />}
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

function GoAhead({ verb, resume }: Refused): ReactNode {
  return <Button onClick={resume}>There is enough now: {verb}</Button>;
}
