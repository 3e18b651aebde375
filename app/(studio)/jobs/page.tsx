import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { JobsScreen } from '@/components/jobs/jobs-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<Record<string, string | undefined>>;
}

export default async function JobsPage({ searchParams }: Props): Promise<ReactNode> {
  await requireViewer(paths.jobs(await searchParams));
  return <JobsScreen />;
}
