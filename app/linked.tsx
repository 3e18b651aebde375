import type { ReactNode } from 'react';
import { ForeignWorkspace, InWorkspace } from '@/components/shell/in-workspace';
import type { LinkTarget } from '@/lib/accounts/linked-workspace';
import { host } from './host';
import { currentViewer } from './viewer';

interface LinkedProps {
  /** Absent when the address names no workspace, which means the open one. */
  to: LinkTarget | undefined;
  children: ReactNode;
}

/** Shows a screen in the workspace that its address is for, and never in another. */
export async function Linked({ to, children }: LinkedProps): Promise<ReactNode> {
  const viewer = await currentViewer();
  if (!to || !viewer) return children;
  const workspaceId = await host().auth.linkedWorkspace(viewer.userId, to);
  // The screens of a series and of a job have their own "not found" state.
  if (!workspaceId) return 'workspaceId' in to ? <ForeignWorkspace /> : children;
  return <InWorkspace workspaceId={workspaceId}>{children}</InWorkspace>;
}
