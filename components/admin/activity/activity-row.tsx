import { Bot, MessagesSquare, User } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { OutputOf } from '@/lib/client/call';
import { formatMoment, isolate } from '@/lib/client/format';
import { useWorkspaceName } from '@/lib/client/namesakes';
import { DOOR_LABELS, type ChangeFilters } from './activity-filters';

interface ActivityRowProps {
  entry: OutputOf<'list_activity'>['entries'][number];
  onFilter: ChangeFilters;
}

export function ActivityRow({ entry, onFilter }: ActivityRowProps): ReactNode {
  const { userName, keyName, errorCode, context, conversation, createdAt } = entry;
  const Icon = keyName ? Bot : User;
  const workspaceName = useWorkspaceName(entry.workspaceId, entry.workspaceName);
  const facts = [
    DOOR_LABELS[entry.door],
    workspaceName,
    keyName && `key of ${userName}`,
    entry.llmModel,
  ];
  return (
    <li className="flex gap-3 px-4 py-3">
      <Icon className="mt-0.5 size-4 shrink-0 text-muted" />
      <div className="flex min-w-0 flex-1 gap-x-6 gap-y-0.5 max-sm:flex-col">
        <div className="flex min-w-0 flex-1 flex-col gap-0.5">
          <p className="flex flex-wrap items-baseline gap-x-2 gap-y-1">
            <bdi className="min-w-0 font-medium">{keyName ?? userName}</bdi>
            <code className="text-[13px]">{entry.operation}</code>
            {errorCode && <Badge tone="danger">Error: {errorCode.replaceAll('_', ' ')}</Badge>}
          </p>
          {context && (
            <p>
              <q dir="auto">{context}</q>
            </p>
          )}
          <p className="text-[13px] text-muted">
            {facts.flatMap((fact) => (fact ? isolate(fact) : [])).join(' · ')}
          </p>
        </div>
        <div className="flex shrink-0 flex-col items-start text-[13px] text-muted sm:items-end">
          <time dateTime={createdAt} className="tabular-nums">
            {formatMoment(createdAt)}
          </time>
          {conversation && (
            <button
              type="button"
              title="Show only this conversation"
              className="flex h-6 max-w-56 items-center gap-1.5 text-accent-ink hover:underline"
              onClick={() => onFilter({ conversation })}
            >
              <MessagesSquare className="size-3.5 shrink-0" />
              <span className="sr-only">Show only the conversation </span>
              <bdi className="truncate">{conversation}</bdi>
            </button>
          )}
        </div>
      </div>
    </li>
  );
}
