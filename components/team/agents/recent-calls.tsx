import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Badge } from '@/components/ui/badge';
import type { OutputOf } from '@/lib/client/call';

type Calls = OutputOf<'list_api_keys'>['keys'][number]['recentCalls'];

export function RecentCalls({ calls }: { calls: Calls }): ReactNode {
  if (calls.length === 0) return null;
  return (
    <details className="text-[13px]">
      <summary className="w-fit cursor-pointer py-1 text-muted hover:text-ink">
        Recent calls
      </summary>
      <ol className="mt-1 divide-y border-t">
        {calls.map(({ entryId, operation, errorCode, context, createdAt }) => (
          <li key={entryId} className="py-2 last:pb-0">
            <p className="flex flex-wrap items-baseline gap-x-2 gap-y-1">
              <code className="text-xs">{operation}</code>
              {errorCode && <Badge tone="danger">Error: {errorCode.replaceAll('_', ' ')}</Badge>}
              <span className="ml-auto text-muted">
                <Age time={createdAt} />
              </span>
            </p>
            {context && (
              <p dir="auto" className="mt-0.5 line-clamp-2 text-muted">
                {context}
              </p>
            )}
          </li>
        ))}
      </ol>
    </details>
  );
}
