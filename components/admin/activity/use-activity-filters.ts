import { useSearchParams } from 'next/navigation';
import type { InputOf } from '@/lib/client/call';
import { paths } from '@/lib/client/paths';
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
