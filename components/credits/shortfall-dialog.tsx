import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { useEntries, useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import { Figures } from './figures';
import { TopUpForm } from './top-up-form';

/** Opens for a purchase that was refused for want of credits, and lets that same purchase go on. */
export function ShortfallDialog(): ReactNode {
  const { purchases, recoveries } = useSession();
  const { data: balance } = useOperation('get_balance', {});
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
  // Credits can arrive from elsewhere while the dialog is open.
  const available = balance?.available ?? state.available;
  const resume = (): void => void store.resume(id);
  return (
    <Dialog
      title="Not enough credits"
      description="This picture costs more than the workspace has left. Nothing was bought."
      onClose={() => store.dismiss(id)}
    >
      <div className="flex flex-col gap-5">
        <Figures
          figures={[
            { label: 'Needed', credits: state.needed },
            { label: 'Left', credits: available },
          ]}
        />
        <TopUpForm
          minimum={Math.max(1, state.needed - available)}
          andThen={verb}
          onGranted={resume}
        />
        {available >= state.needed && (
          <Button onClick={resume}>There are enough now: {verb}</Button>
        )}
      </div>
    </Dialog>
  );
}
