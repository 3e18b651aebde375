import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { paths } from '@/lib/client/paths';
import { useOperation } from '@/lib/client/use-operation';

export function UnreadCount({ flowId }: { flowId: string }): ReactNode {
  const { data } = useOperation('list_unread_replies', {});
  const count = data?.series.find((one) => one.flowId === flowId)?.count;
  if (!count) return null;
  return (
    <span className="ml-auto min-w-5 shrink-0 rounded-full bg-accent px-1.5 text-center text-xs leading-5 font-semibold text-white tabular-nums">
      {count}
      <span className="sr-only"> unread</span>
    </span>
  );
}

/** Leads to the replies in every series but the open one, whose own entry has the count. */
export function UnreadElsewhere({ openFlowId }: { openFlowId?: string }): ReactNode {
  const { data } = useOperation('list_unread_replies', {});
  return data?.series
    .filter(({ flowId }) => flowId !== openFlowId)
    .map(({ flowId, name }) => (
      <Link
        key={flowId}
        href={paths.reviews(flowId)}
        className="ml-6.5 flex h-8 shrink-0 items-center gap-2 rounded-lg px-2.5 text-[13px] text-muted -outline-offset-2 hover:bg-ink/4 hover:text-ink"
      >
        <span className="truncate">
          Replies in <bdi>{name}</bdi>
        </span>
        <UnreadCount flowId={flowId} />
      </Link>
    ));
}
