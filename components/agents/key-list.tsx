import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Age } from '@/components/ui/age';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import type { OutputOf } from '@/lib/client/call';
import { countOf, isolate } from '@/lib/client/format';
import { useAction } from '@/lib/client/use-action';
import { usePages } from '@/lib/client/use-operation';

type ListedKey = OutputOf<'list_api_keys'>['keys'][number];

export function KeyList({ onRevoked }: { onRevoked: (keyId: string) => void }): ReactNode {
  const pages = usePages('list_api_keys', {});
  const revoke = useAction('revoke_api_key', 'list_api_keys');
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
        ? `Key revoked, and ${countOf(cancelledJobs, 'waiting picture')} cancelled`
        : 'Key revoked',
    );
    onRevoked(keyId);
    close();
  }

  return (
    <div>
      <ul className="divide-y card">
        {keys.length === 0 && (
          <li className="p-6 text-center text-muted">No agent has a key yet.</li>
        )}
        {keys.map((key) => (
          <li key={key.keyId} className="flex items-center gap-4 p-4">
            <div className="min-w-0 flex-1">
              <p className="flex items-baseline gap-2 font-medium">
                <bdi className="truncate">{key.name}</bdi>
                <code className="shrink-0 text-xs font-normal text-muted">…{key.lastFour}</code>
              </p>
              <p className="mt-0.5 text-[13px] text-muted">
                {key.scopes.join(', ')} · made <Age time={key.createdAt} /> ·{' '}
                {key.lastUsedAt ? 'used ' : 'never used'}
                {key.lastUsedAt && <Age time={key.lastUsedAt} />}
              </p>
            </div>
            <Button size="small" aria-label={`Revoke ${key.name}`} onClick={() => setDoomed(key)}>
              Revoke
            </Button>
          </li>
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
