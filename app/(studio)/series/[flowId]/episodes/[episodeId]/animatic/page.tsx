import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { AnimaticScreen } from '@/components/cut/animatic-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string; episodeId: string }>;
}

export default async function AnimaticPage({ params }: Props): Promise<ReactNode> {
  const { flowId, episodeId } = await params;
  await requireViewer(paths.animatic(flowId, episodeId));
  return <AnimaticScreen flowId={flowId} episodeId={episodeId} />;
}
