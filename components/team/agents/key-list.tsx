import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { SLOW_POLLING, useBudgetAction } from '@/components/billing/budgets/use-budgets';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import type { OutputOf } from '@/lib/client/call';
import { countOf, isolate } from '@/lib/client/format';
import { usePages } from '@/lib/client/use-operation';
import { tellApart } from '@/lib/rules/names';
import { KeyRow, type ListedKey } from './key-row';

interface KeyListProps {
  workspaceId: string;
  onRevoked?: (keyId: string) => void;
}

const ENDINGS = {
  key: {
    verb: 'Revoke',
    action: 'Revoke key',
    done: 'Key revoked',
    loses: 'Whatever uses this key loses access for good.',
  },
  connection: {
    verb: 'Disconnect',
    action: 'Disconnect',
    done: 'Disconnected',
    loses: 'It loses access at once, until someone allows it again.',
  },
};

export function KeyList({ workspaceId, onRevoked }: KeyListProps): ReactNode {
  const pages = usePages('list_api_keys', { workspaceId }, SLOW_POLLING);
  const revoke = useBudgetAction('revoke_api_key');
  const [doomed, setDoomed] = useState<ListedKey>();
  if (pages.isPending) return <Skeleton block="h-18" />;
  if (!pages.data) return <LoadFailure what="the keys" query={pages} />;
  const keys = tellApart(
    pages.data.pages.flatMap((page) => page.keys),
    'name',
    ({ keyId }) => keyId,
  );
  const words = ENDINGS[doomed?.redirectUri ? 'connection' : 'key'];

  function close(): void {
    setDoomed(undefined);
    revoke.reset();
  }

  function finish({ keyId, cancelledJobs }: OutputOf<'revoke_api_key'>): void {
    toast.success(
      cancelledJobs
        ? `${words.done}, and ${countOf(cancelledJobs, 'queued picture')} cancelled`
        : `${words.done}. It had no queued pictures.`,
    );
    onRevoked?.(keyId);
    close();
  }

  return (
    <div>
      <ul aria-label="Connections and keys" className="divide-y card">
        {keys.length === 0 && (
          <li className="p-6 text-center text-muted">No agent is connected or has a key yet.</li>
        )}
        {keys.map((key) => (
          <KeyRow
            key={key.keyId}
            workspaceId={workspaceId}
            apiKey={key}
            onRevoke={() => setDoomed(key)}
          />
        ))}
      </ul>
      <ShowMore pages={pages} />
      {doomed && (
        <ConfirmDialog
          title={`${words.verb} ${isolate(doomed.name)}?`}
          consequence={`${words.loses} Pictures that it has queued are cancelled, and their credits returned.`}
          action={words.action}
          progress={revoke}
          onConfirm={() => revoke.mutate({ keyId: doomed.keyId }, { onSuccess: finish })}
          onClose={close}
        />
      )}
    </div>
  );
}
