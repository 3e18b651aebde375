import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { useEntries, useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import { Figures } from './figures';
import { TopUpForm } from './top-up-form';

/** Opens for a purchase that was refused for want of credits, and lets that same purchase go on. */
export function ShortfallDialog(): ReactNode {
  const { purchases } = useSession();
  const { data: balance } = useOperation('get_balance', {});
  const purchase = useEntries(purchases).find(({ state }) => state.is === 'short');
  if (purchase?.state.is !== 'short') return null;

  const { requestId, state } = purchase;
  // Credits can arrive from elsewhere while the dialog is open.
  const available = balance?.available ?? state.available;
  const resume = (): void => void purchases.resume(requestId);
  return (
    <Dialog
      title="Not enough credits"
      description="This picture costs more than the workspace has left. Nothing was bought."
      onClose={() => purchases.dismiss(requestId)}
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
          andThen="generate"
          onGranted={resume}
        />
        {available >= state.needed && (
          <Button onClick={resume}>There are enough now: generate</Button>
        )}
      </div>
    </Dialog>
  );
}
