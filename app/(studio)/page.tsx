import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { SeriesListScreen } from '@/components/series/list/series-list-screen';
import { paths } from '@/lib/client/paths';

export default async function SeriesListPage(): Promise<ReactNode> {
  await requireViewer(paths.home);
  return <SeriesListScreen />;
}
