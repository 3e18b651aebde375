import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { requireViewer } from '@/app/viewer';
import { AgentsScreen } from '@/components/agents/agents-screen';
import { paths } from '@/lib/client/paths';

export default async function AgentsPage(): Promise<ReactNode> {
  await requireViewer(paths.agents);
  const { url, bridgeCommand } = host();
  return <AgentsScreen studio={{ url, bridgeCommand }} />;
}
