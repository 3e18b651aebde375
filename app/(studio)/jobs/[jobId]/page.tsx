import type { ReactNode } from 'react';
import { Linked } from '@/app/linked';
import { requireViewer } from '@/app/viewer';
import { JobScreen } from '@/components/jobs/detail/job-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ jobId: string }>;
}

export default async function JobPage({ params }: Props): Promise<ReactNode> {
  const { jobId } = await params;
  await requireViewer(paths.job(jobId));
  return (
    <Linked to={{ jobId }}>
      <JobScreen jobId={jobId} />
    </Linked>
  );
}
