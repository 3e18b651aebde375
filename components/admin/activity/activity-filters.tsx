import { useSearchParams } from 'next/navigation';
import { MessagesSquare, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Filter } from '@/components/ui/filter';
import type { InputOf } from '@/lib/client/call';
import { paths } from '@/lib/client/paths';
import { useOperation } from '@/lib/client/use-operation';
import { doorSchema } from '@/lib/team/activity.contract';

export const DOOR_LABELS = { browser: 'Browser', mcp: 'MCP', rest: 'REST' };

export type ActivityFilters = Omit<InputOf<'list_activity'>, 'limit' | 'cursor'>;
export type ChangeFilters = (change: Partial<Record<keyof ActivityFilters, string>>) => void;

/** The filters live in the address, so a view can be shared and Back undoes a choice. */
export function useActivityFilters(): [ActivityFilters, ChangeFilters] {
  const address = useSearchParams();
  const text = (name: keyof ActivityFilters): string | undefined => address.get(name) || undefined;
  const filters = {
    workspaceId: text('workspaceId'),
    userId: text('userId'),
    keyId: text('keyId'),
    door: doorSchema.safeParse(text('door')).data,
    operation: text('operation'),
    conversation: text('conversation'),
    errorsOnly: text('errorsOnly') === 'true',
  };
  return [
    filters,
    (change) =>
      history.pushState(null, '', paths.activity({ ...Object.fromEntries(address), ...change })),
  ];
}

interface ActivityFilterBarProps {
  filters: ActivityFilters;
  onChange: ChangeFilters;
}

function choicesOf(rows: { id: string; name: string }[] = []): { value: string; label: string }[] {
  return rows.map(({ id, name }) => ({ value: id, label: name }));
}

export function ActivityFilterBar({ filters, onChange }: ActivityFilterBarProps): ReactNode {
  const workspaces = useOperation('list_workspaces', {}).data?.workspaces ?? [];
  const seen = useOperation('list_activity_filters', { workspaceId: filters.workspaceId }).data;
  return (
    <div className="mb-4 flex flex-wrap gap-2">
      <Filter
        name="Workspace"
        all="All workspaces"
        choices={workspaces.map(({ workspaceId, name }) => ({ value: workspaceId, label: name }))}
        value={filters.workspaceId}
        onChange={(workspaceId) => onChange({ workspaceId, keyId: '' })}
      />
      <Filter
        name="Member"
        all="All members"
        choices={choicesOf(seen?.members)}
        value={filters.userId}
        onChange={(userId) => onChange({ userId })}
      />
      <Filter
        name="Key"
        all="Any key"
        choices={choicesOf(seen?.keys)}
        value={filters.keyId}
        onChange={(keyId) => onChange({ keyId })}
      />
      <Filter
        name="Door"
        all="Browser, MCP and REST"
        choices={Object.entries(DOOR_LABELS).map(([value, label]) => ({ value, label }))}
        value={filters.door}
        onChange={(door) => onChange({ door })}
      />
      <Filter
        name="Operation"
        all="All operations"
        choices={seen?.operations.map((name) => ({ value: name, label: name })) ?? []}
        value={filters.operation}
        onChange={(operation) => onChange({ operation })}
      />
      <Button
        size="small"
        variant={filters.errorsOnly ? 'chosen' : 'secondary'}
        aria-pressed={filters.errorsOnly}
        onClick={() => onChange({ errorsOnly: filters.errorsOnly ? '' : 'true' })}
      >
        Errors only
      </Button>
      {filters.conversation && (
        <Button
          size="small"
          variant="chosen"
          icon={MessagesSquare}
          className="max-w-64"
          onClick={() => onChange({ conversation: '' })}
        >
          <span className="sr-only">Clear the filter: </span>
          <bdi className="min-w-0 truncate">{filters.conversation}</bdi>
          <X className="shrink-0" />
        </Button>
      )}
    </div>
  );
}
