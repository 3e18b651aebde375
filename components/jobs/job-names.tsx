import type { ReactNode } from 'react';
import { useCatalog } from '@/lib/client/use-catalog';
import type { Job } from '@/lib/jobs/job.contract';
import { EVERYDAY } from '@/lib/platform/names';

export function JobTitle({ job: { title, subject } }: { job: Job }): ReactNode {
  const outfit = subject?.outfit;
  return (
    <>
      <bdi>{title}</bdi>
      {outfit && outfit !== EVERYDAY && (
        <span className="font-normal text-muted">
          {' · '}
          <bdi>{outfit}</bdi>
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
