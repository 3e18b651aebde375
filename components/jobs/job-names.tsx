import type { ReactNode } from 'react';
import { lookLabel } from '@/lib/client/designs';
import { useCatalog } from '@/lib/client/use-catalog';
import type { Job } from '@/lib/jobs/job.contract';

export function JobTitle({ job: { title, subject } }: { job: Job }): ReactNode {
  const look = subject && lookLabel(subject);
  return (
    <>
      <bdi>{title}</bdi>
      {look && (
        <span className="font-normal text-muted">
          {' · '}
          <bdi>{look}</bdi>
        </span>
      )}
    </>
  );
}

export function JobOrigin({ job }: { job: Job }): ReactNode {
  return (
    <>
      {useCatalog().labelOf(job.model)} · {job.retryOf ? 'retried by' : 'by'}{' '}
      <bdi>{job.boughtBy}</bdi>
    </>
  );
}
