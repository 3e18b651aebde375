import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { LocalModelsScreen } from '@/components/admin/local-models-screen';
import { paths } from '@/lib/client/paths';

export default async function LocalModelsPage(): Promise<ReactNode> {
  await requireViewer(paths.localModels);
  return <LocalModelsScreen />;
}
