import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { ActivityScreen } from '@/components/admin/activity/activity-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<Record<string, string | undefined>>;
}

export default async function ActivityPage({ searchParams }: Props): Promise<ReactNode> {
  await requireViewer(paths.activity(await searchParams));
  return <ActivityScreen />;
}
