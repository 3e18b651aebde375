import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { BoardScreen } from '@/components/storyboard/board/board-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string; episodeId: string }>;
  searchParams: Promise<{ shot?: string }>;
}

export default async function BoardPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { flowId, episodeId } = await params;
  const { shot } = await searchParams;
  await requireViewer(paths.episode(flowId, episodeId, { shot }));
  return <BoardScreen flowId={flowId} episodeId={episodeId} />;
}
