import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { SettingsScreen } from '@/components/series/settings/settings-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ flowId: string }>;
}

export default async function SettingsPage({ params }: Props): Promise<ReactNode> {
  const { flowId } = await params;
  await requireViewer(paths.settings(flowId));
  return <SettingsScreen flowId={flowId} />;
}
