import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { currentViewer, requireViewer } from '@/app/viewer';
import { AgentsScreen } from '@/components/team/agents/agents-screen';
import { paths } from '@/lib/client/paths';

export default async function AgentsPage(): Promise<ReactNode> {
  await requireViewer(paths.agents);
  const { url, bridgeCommand } = host();
  const viewer = await currentViewer();
  return <AgentsScreen studio={viewer?.isAdministrator ? { url, bridgeCommand } : { url }} />;
}
