import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import type { Budget } from '@/lib/credits/budget.contract';
import { billableRoom, committedCredits } from '@/lib/rules/budget-room';
import { BudgetMeter } from '../budgets/budget-meter';
import { AskAndWait } from './ask-and-wait';
import { Figures } from './figures';
import { RaiseForm } from './raise-form';
import { TopUpForm } from './top-up-form';

// Each of these prefers the balance to what the 402 said: a limit can lift while the dialog is open.

export interface Refused {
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
