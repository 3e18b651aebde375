'use client';

import { ArrowLeftRight, Lock } from 'lucide-react';
import { usePathname, useSearchParams } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { Button, LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { explain } from '@/lib/client/failures';
import { filtered, paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';
import { useOpenWorkspace } from '@/lib/client/use-open-workspace';
import { Screen } from './screen';

function SwitchingWorkspace({ workspaceId }: { workspaceId: string }): ReactNode {
  const address = filtered(usePathname(), Object.fromEntries(useSearchParams()));
  const { mutate: open, error } = useOpenWorkspace(address);
  useEffect(() => open(workspaceId), [open, workspaceId]);
  return (
    <Screen title="Another workspace" layout="narrow">
      <EmptyState
        icon={ArrowLeftRight}
        heading="h1"
        title="This link is for another workspace"
        actions={error && <Button onClick={() => open(workspaceId)}>Try again</Button>}
      >
        {error ? explain(error) : 'Opening it…'}
      </EmptyState>
    </Screen>
  );
}

/** Switches to the workspace before it shows anything of the screen. */
export function InWorkspace({
  workspaceId,
  children,
}: {
  workspaceId: string;
  children: ReactNode;
}): ReactNode {
  const { viewer } = useSession();
  return workspaceId === viewer.workspaceId ? (
    children
  ) : (
    <SwitchingWorkspace workspaceId={workspaceId} />
  );
}

export function ForeignWorkspace(): ReactNode {
  return (
    <Screen title="Another workspace" layout="narrow">
      <EmptyState
        icon={Lock}
        heading="h1"
        title="This link is for another workspace"
        actions={<LinkButton href={paths.home}>Go to your series</LinkButton>}
      >
        You are not a member of it, or the link is incomplete. Pass it on to someone who is.
      </EmptyState>
    </Screen>
  );
}
