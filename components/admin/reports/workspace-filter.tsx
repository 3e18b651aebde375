import type { ReactNode } from 'react';
import { Filter } from '@/components/ui/filter';
import { useOperation } from '@/lib/client/use-operation';
import { useReportAddress } from './use-report-address';

export function WorkspaceFilter(): ReactNode {
  const { chosen, change } = useReportAddress();
  const workspaces = useOperation('list_workspaces', {}).data?.workspaces ?? [];
  return (
    <Filter
      name="Workspace"
      all="All workspaces"
      choices={workspaces.map(({ workspaceId, name }) => ({ value: workspaceId, label: name }))}
      value={chosen.workspaceId}
      // A key, a series or a job belongs to one workspace, and would match nothing in another.
      onChange={(workspaceId) => change({ workspaceId, keyId: '', seriesId: '', job_id: '' })}
    />
  );
}
