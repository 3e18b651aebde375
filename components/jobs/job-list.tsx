import { ListChecks, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { isMissing } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import { POLL_MS, usePages } from '@/lib/client/use-operation';
import { UNDER_WAY } from '@/lib/rules/job-status';
import { JobRow } from './job-row';
import type { JobFilters } from './use-job-filters';

export function JobList({ filters }: { filters: JobFilters }): ReactNode {
  const pages = usePages(
    'list_jobs',
    { ...filters, limit: 30 },
    { pollAfterMs: ({ jobs }) => jobs.some(({ status }) => UNDER_WAY.includes(status)) && POLL_MS },
  );
  const jobs = pages.data?.pages.flatMap((page) => page.jobs);
  if (pages.isPending) return <Skeleton className="flex flex-col gap-px" block="h-19" count={5} />;
  if (!jobs && !isMissing(pages.error)) return <LoadFailure what="the jobs" query={pages} />;
  if (jobs?.length) {
    return (
      <div>
        <ul aria-label="Jobs" className="divide-y card">
          {jobs.map((job) => (
            <JobRow key={job.jobId} job={job} />
          ))}
        </ul>
        <ShowMore pages={pages} />
      </div>
    );
  }
  return Object.values(filters).some(Boolean) ? (
    <EmptyState
      icon={SearchX}
      heading="h3"
      title="No job matches"
      actions={<LinkButton href={paths.jobs()}>Clear the filters</LinkButton>}
    >
      Try another status or series.
    </EmptyState>
  ) : (
    <EmptyState
      icon={ListChecks}
      heading="h3"
      title="No jobs yet"
      actions={
        <LinkButton variant="primary" href={paths.home}>
          Choose a series
        </LinkButton>
      }
    >
      Generate a picture of a character. It shows up here, and so does every one that your agents
      buy.
    </EmptyState>
  );
}
