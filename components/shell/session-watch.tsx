import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { onDisplaced } from '@/lib/client/call';
import { useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import { DisplacedDialog } from './displaced-dialog';

/** Follows a change of role or of the workspace's name, and stops a tab whose session another tab has moved. */
export function SessionWatch({ children }: { children: ReactNode }): ReactNode {
  const { viewer } = useSession();
  const router = useRouter();
  const [displaced, setDisplaced] = useState<{ isSamePerson: boolean }>();
  const { data } = useOperation('list_workspaces', {});
  const { role, name } =
    data?.workspaces.find(({ workspaceId }) => workspaceId === viewer.workspaceId) ?? {};
  const isOutdated =
    data &&
    (role !== viewer.role ||
      name !== viewer.workspaceName ||
      data.isAdministrator !== viewer.isAdministrator);

  useEffect(() => onDisplaced((isSamePerson) => setDisplaced({ isSamePerson })), []);
  useEffect(() => {
    if (isOutdated) router.refresh();
  }, [isOutdated, role, name, router]);

  // The event stream would now be another workspace's, so it is unmounted. Reopening it refetches everything.
  return displaced ? (
    <DisplacedDialog {...displaced} onBack={() => setDisplaced(undefined)} />
  ) : (
    children
  );
}
