import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { ProvidersScreen } from '@/components/admin/providers/providers-screen';
import { paths } from '@/lib/client/paths';

export default async function ProvidersPage(): Promise<ReactNode> {
  await requireViewer(paths.providers);
  return <ProvidersScreen />;
}
