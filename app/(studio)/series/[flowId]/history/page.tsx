import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { HistoryScreen } from '@/components/series/history/history-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string }>;
}

export default async function HistoryPage({ params }: Props): Promise<ReactNode> {
  const { flowId } = await params;
  await requireViewer(paths.history(flowId));
  return <HistoryScreen flowId={flowId} />;
}
