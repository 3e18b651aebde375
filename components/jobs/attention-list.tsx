import { useState, type ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { ErrorNotice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { explain } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import type { Job } from '@/lib/jobs/job.contract';
import { AttentionCount, useAttention } from './attention-count';
import { Deadline } from './deadline';
import { DismissButton } from './dismiss-button';
import { JobActions } from './job-actions';
import { JobOrigin, JobTitle } from './job-names';
import { JobStatus } from './job-status';

/** Few at first, so that many failures do not push the list of jobs off the screen. */
const FIRST_SHOWN = 3;
const MORE_SHOWN = 10;

export function AttentionList(): ReactNode {
  const { pages, jobs } = useAttention();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const canEdit = useCanEdit();
  if (jobs.length === 0) return null;
  const failedIds = jobs.filter(({ status }) => status === 'failed').map(({ jobId }) => jobId);

  function showMore(): void {
    setShown(shown + MORE_SHOWN);
    if (shown + MORE_SHOWN > jobs.length && pages.hasNextPage) void pages.fetchNextPage();
  }

  return (
    <section aria-labelledby="needs-attention" className="flex flex-col gap-3">
      <div className="flex min-h-8 items-center justify-between gap-3">
        <div className="flex items-center gap-2">
          <h2 id="needs-attention" className="text-base font-semibold">
            Needs attention
          </h2>
          <AttentionCount />
        </div>
        {canEdit && failedIds.length > 1 && (
          <DismissButton jobIds={failedIds} label={`Dismiss ${failedIds.length} failed`} />
        )}
      </div>
      <ul className="divide-y card">
        {jobs.slice(0, shown).map((job) => (
          <AttentionEntry key={job.jobId} job={job} />
        ))}
      </ul>
      {pages.isFetchNextPageError && <ErrorNotice error={pages.error} />}
      {(jobs.length > shown || pages.hasNextPage) && (
        <Button
          size="small"
          className="self-center"
          busy={pages.isFetchingNextPage}
          onClick={showMore}
        >
          Show more that need attention
        </Button>
      )}
    </section>
  );
}

function AttentionEntry({ job }: { job: Job }): ReactNode {
  const query = useOperation('inspect_generation_job', { job_id: job.jobId });
  const inspection = query.data;
  return (
    <li className="grid grid-cols-1 gap-x-6 gap-y-2 p-4 md:grid-cols-[10rem_minmax(0,1fr)]">
      <div className="flex gap-1 max-md:justify-between md:flex-col md:pt-0.5">
        <JobStatus job={job} />
        <span className="text-[13px] text-muted md:pl-5.5">
          <Age time={job.createdAt} />
        </span>
      </div>
      <div className="flex flex-col gap-2">
        <h3 className="flex items-baseline gap-x-3 max-md:flex-col">
          <Link
            href={paths.job(job.jobId)}
            className="max-w-full truncate leading-6 font-medium hover:underline"
          >
            <JobTitle job={job} />
          </Link>
          <span className="max-w-full shrink-0 truncate text-[13px] text-muted md:max-w-1/2">
            <JobOrigin job={job} />
          </span>
        </h3>
        {inspection ? (
          <>
            <p className="-mt-1 max-w-2xl text-[13px] leading-5">
              {inspection.explanation} <Deadline inspection={inspection} />
            </p>
            <JobActions inspection={inspection} />
          </>
        ) : query.isPending ? (
          <Skeleton block="h-14" />
        ) : (
          <div className="flex flex-wrap items-center gap-3 text-[13px] text-danger">
            {explain(query.error)}
            <Button size="small" className="text-ink" onClick={() => void query.refetch()}>
              Load again
            </Button>
          </div>
        )}
      </div>
    </li>
  );
}
