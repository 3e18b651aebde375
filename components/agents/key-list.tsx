import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { NOW_AND_THEN, useBudgetAction } from '@/components/budgets/use-budgets';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import type { OutputOf } from '@/lib/client/call';
import { countOf, isolate } from '@/lib/client/format';
import { usePages } from '@/lib/client/use-operation';
import { KeyRow, type ListedKey } from './key-row';

interface KeyListProps {
  workspaceId: string;
  onRevoked?: (keyId: string) => void;
}

export function KeyList({ workspaceId, onRevoked }: KeyListProps): ReactNode {
  const pages = usePages('list_api_keys', { workspaceId }, NOW_AND_THEN);
  const revoke = useBudgetAction('revoke_api_key');
  const [doomed, setDoomed] = useState<ListedKey>();
  if (pages.isPending) return <Skeleton block="h-18" />;
  if (!pages.data) return <LoadFailure what="the keys" query={pages} />;
  const keys = pages.data.pages.flatMap((page) => page.keys);

  function close(): void {
    setDoomed(undefined);
    revoke.reset();
  }

  function finish({ keyId, cancelledJobs }: OutputOf<'revoke_api_key'>): void {
    toast.success(
      cancelledJobs
        ? `Key revoked, and ${countOf(cancelledJobs, 'queued picture')} cancelled`
        : 'Key revoked. It had no queued pictures.',
    );
    onRevoked?.(keyId);
    close();
  }

  return (
    <div>
      <ul aria-label="Keys" className="divide-y card">
        {keys.length === 0 && (
          <li className="p-6 text-center text-muted">No agent has a key yet.</li>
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
          title={`Revoke ${isolate(doomed.name)}?`}
          consequence="Whatever uses this key loses access for good. Pictures that it has queued are cancelled, and their credits returned."
          action="Revoke key"
          progress={revoke}
          onConfirm={() => revoke.mutate({ keyId: doomed.keyId }, { onSuccess: finish })}
          onClose={close}
        />
      )}
    </div>
  );
}
