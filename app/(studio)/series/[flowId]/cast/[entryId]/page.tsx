import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { DesignScreen } from '@/components/casting/design/design-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string; entryId: string }>;
}

export default async function EntryPage({ params }: Props): Promise<ReactNode> {
  const { flowId, entryId } = await params;
  await requireViewer(paths.entry(flowId, entryId));
  return <DesignScreen flowId={flowId} designId={entryId} />;
}
