import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { CastScreen } from '@/components/casting/cast-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string }>;
}

export default async function CastPage({ params }: Props): Promise<ReactNode> {
  const { flowId } = await params;
  await requireViewer(paths.cast(flowId));
  return <CastScreen flowId={flowId} />;
}
