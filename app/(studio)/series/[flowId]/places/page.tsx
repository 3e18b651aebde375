import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { PlacesScreen } from '@/components/casting/places-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string }>;
}

export default async function PlacesPage({ params }: Props): Promise<ReactNode> {
  const { flowId } = await params;
  await requireViewer(paths.places(flowId));
  return <PlacesScreen flowId={flowId} />;
}
