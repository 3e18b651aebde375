import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { EpisodesScreen } from '@/components/storyboard/episodes/episodes-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string }>;
}

export default async function EpisodesPage({ params }: Props): Promise<ReactNode> {
  const { flowId } = await params;
  await requireViewer(paths.episodes(flowId));
  return <EpisodesScreen flowId={flowId} />;
}
