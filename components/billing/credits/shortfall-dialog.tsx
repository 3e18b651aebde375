import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { nameBudget } from '@/lib/client/budget-words';
import type { Shortfall } from '@/lib/client/send-paid';
import { useEntries, useSession } from '@/lib/client/session';
import { WALLET } from '@/lib/credits/budget.contract';
import {
  AllowanceWayOut,
  FailuresInBudgetWayOut,
  FailuresInWalletWayOut,
} from './failure-ways-out';
import { BudgetWayOut, WalletWayOut, type Refused } from './ways-out';

const FAILED = 'Failed pictures cost no credits, but a provider may still bill them.';

function describe(
  { budget, available }: Shortfall,
  purchase: Refused,
): { title: string; cause: string; wayOut: ReactNode } {
  if (!budget) {
    return {
      title: 'Not enough credits',
      cause: 'This costs more than the workspace has left.',
      wayOut: <WalletWayOut {...purchase} available={available} />,
    };
  }
  if (budget.kind !== 'failures') {
    return {
      title: 'Over budget',
      cause: `This costs more than is left in the ${nameBudget(budget)}.`,
      wayOut: <BudgetWayOut {...purchase} budget={budget} />,
    };
  }
  if (!budget.budgetId) {
    return {
      title: 'Too many failures today',
      cause: `${FAILED} Yours have used up the daily failure allowance.`,
      wayOut: <AllowanceWayOut {...purchase} allowance={budget} />,
    };
  }
  return budget.budgetId === WALLET
    ? {
        title: 'Too many failures today',
        cause: `${FAILED} Yours are worth all the credits that the workspace has had today.`,
        wayOut: <FailuresInWalletWayOut {...purchase} allowance={budget} />,
      }
    : {
        title: 'Too many failures for this budget',
        cause: `${FAILED} So they have to fit the budget too, and leave no room for this.`,
        wayOut: <FailuresInBudgetWayOut {...purchase} budgetId={budget.budgetId} />,
      };
}

/** Opens for a purchase that was refused with a 402, and lets that same purchase go on. */
export function ShortfallDialog(): ReactNode {
  const { purchases, recoveries } = useSession();
  const waiting = [
    ...useEntries(purchases).map(({ requestId: id, state }) => ({
      id,
      state,
      store: purchases,
      verb: 'generate',
    })),
    ...useEntries(recoveries).map(({ jobId: id, state }) => ({
      id,
      state,
      store: recoveries,
      verb: 'retry',
    })),
  ].find(({ state }) => state.is === 'short');
  if (waiting?.state.is !== 'short') return null;

  const { id, state, store, verb } = waiting;
  const resume = (): void => void store.resume(id);
  const { title, cause, wayOut } = describe(state, { needed: state.needed, verb, resume });
  return (
    <Dialog
      key={id}
      title={title}
      description={`${cause} Nothing was bought.`}
      onClose={() => store.dismiss(id)}
    >
      <div className="flex flex-col gap-5">{wayOut}</div>
    </Dialog>
  );
}
