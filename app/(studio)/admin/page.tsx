import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { OverviewScreen } from '@/components/admin/overview/overview-screen';
import { paths, type Filters } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<Filters>;
}

export default async function OverviewPage({ searchParams }: Props): Promise<ReactNode> {
  await requireViewer(paths.overview(await searchParams));
  return <OverviewScreen />;
}
