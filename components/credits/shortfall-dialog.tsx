import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { nameBudget } from '@/lib/client/budget-words';
import { useEntries, useSession } from '@/lib/client/session';
import { BudgetWayOut, FailuresWayOut, WalletWayOut } from './ways-out';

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
  const { budget, needed, available } = state;
  const purchase = { needed, verb, resume: (): void => void store.resume(id) };
  const { title, cause, wayOut } = !budget
    ? {
        title: 'Not enough credits',
        cause: 'This costs more than the workspace has left.',
        wayOut: <WalletWayOut {...purchase} available={available} />,
      }
    : budget.kind === 'failures'
      ? {
          title: 'Too many failures today',
          cause:
            'Your failed pictures, which a provider may still bill, have used up the daily failure allowance.',
          wayOut: <FailuresWayOut {...purchase} allowance={budget} />,
        }
      : {
          title: 'Over budget',
          cause: `This costs more than is left in the ${nameBudget(budget)}.`,
          wayOut: <BudgetWayOut {...purchase} budget={budget} />,
        };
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
