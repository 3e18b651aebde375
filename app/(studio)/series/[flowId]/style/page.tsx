import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { DesignScreen } from '@/components/casting/design/design-screen';
import { paths } from '@/lib/client/paths';
import { STYLE_ID } from '@/lib/rules/placement';

interface Props {
  params: Promise<{ flowId: string }>;
}

export default async function StylePage({ params }: Props): Promise<ReactNode> {
  const { flowId } = await params;
  await requireViewer(paths.style(flowId));
  return <DesignScreen designId={STYLE_ID} flowId={flowId} />;
}
