import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { EpisodeHistoryScreen } from '@/components/series/history/history-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string; episodeId: string }>;
}

export default async function EpisodeHistoryPage({ params }: Props): Promise<ReactNode> {
  const { flowId, episodeId } = await params;
  await requireViewer(paths.history(flowId, episodeId));
  return <EpisodeHistoryScreen flowId={flowId} episodeId={episodeId} />;
}
