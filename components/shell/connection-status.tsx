import { WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '@/lib/client/format';
import { useEntries, useSession } from '@/lib/client/session';

/** Says when the studio cannot be reached, and how many edits wait for it. */
export function ConnectionStatus({ isConnected }: { isConnected: boolean }): ReactNode {
  const { queue } = useSession().editor;
  const count = useEntries(queue).filter(({ trouble }) => !trouble).length;
  return (
    <div
      role="status"
      className="pointer-events-none fixed inset-x-4 bottom-4 z-50 flex justify-center"
    >
      {(!isConnected || queue.isOffline()) && (
        <p className="flex animate-appear items-center gap-2 card px-4 py-2 text-[13px] shadow-xl">
          <WifiOff className="size-4 shrink-0 text-warning" />
          Reconnecting to the studio…
          {count > 0 && ` This tab keeps ${countOf(count, 'unsaved change')} until then.`}
        </p>
      )}
    </div>
  );
}
