import { Minus, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'next/navigation';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import { LoadFailure } from '@/components/ui/load-failure';
import { Skeleton } from '@/components/ui/skeleton';
import { countOf, formatNumber } from '@/lib/client/format';
import { distinctWorkspaces } from '@/lib/client/namesakes';
import { useSession } from '@/lib/client/session';
import { useAdjustCredits } from '@/lib/client/use-action';
import { useOperation } from '@/lib/client/use-operation';
import { AdjustmentForm } from './adjustment-form';

export function WalletActions(): ReactNode {
  const [open, setOpen] = useState<'grant' | 'revoke'>();
  return (
    <>
      <Button icon={Minus} onClick={() => setOpen('revoke')}>
        Revoke credits
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => setOpen('grant')}>
        Grant credits
      </Button>
      {open && <WalletDialog kind={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}

const WORDS = {
  grant: {
    verb: 'Grant',
    done: 'Granted',
    description: 'The workspace can spend them at once, within its budgets.',
  },
  revoke: {
    verb: 'Revoke',
    done: 'Revoked',
    description: 'Only available credits can be taken back. Jobs under way keep what they hold.',
  },
};

interface WalletDialogProps {
  kind: keyof typeof WORDS;
  onClose: () => void;
}

function WalletDialog({ kind, onClose }: WalletDialogProps): ReactNode {
  const { viewer } = useSession();
  const address = useSearchParams();
  const [chosenId, setChosenId] = useState(address.get('workspaceId') ?? viewer.workspaceId);
  const list = useOperation('list_workspaces', {});
  const adjust = useAdjustCredits(`${kind}_credits`);
  const { verb, done, description } = WORDS[kind];
  const workspaces = distinctWorkspaces(list.data?.workspaces ?? []);
  const workspace = workspaces.find(({ workspaceId }) => workspaceId === chosenId) ?? workspaces[0];

  function submit(workspaceId: string, credits: number, reason: string): void {
    const onSuccess = (): void => {
      toast(`${done} ${countOf(credits, 'credit')}`);
      onClose();
    };
    adjust.mutate({ workspaceId, credits, reason }, { onSuccess });
  }

  return (
    <Dialog title={`${verb} credits`} description={description} onClose={onClose}>
      {list.isPending && <Skeleton block="h-72" />}
      {list.isLoadingError && <LoadFailure what="the workspaces" query={list} />}
      {workspace && (
        <AdjustmentForm
          verb={verb}
          variant={kind === 'revoke' ? 'danger' : 'primary'}
          progress={adjust}
          onSubmit={(credits, reason) => submit(workspace.workspaceId, credits, reason)}
        >
          <Select
            label="Workspace"
            hint={`${formatNumber(workspace.available)} available now`}
            value={workspace.workspaceId}
            onChange={(event) => setChosenId(event.target.value)}
          >
            {workspaces.map(({ workspaceId, name }) => (
              <option key={workspaceId} value={workspaceId}>
                {name}
              </option>
            ))}
          </Select>
        </AdjustmentForm>
      )}
    </Dialog>
  );
}
