import type { ReactNode } from 'react';
import { usePages, type Pages } from '@/lib/client/use-operation';
import type { Job } from '@/lib/jobs/job.contract';

/** A job becomes slow by time alone, which no event tells of. */
const SLOW_POLL_MS = 60_000;

interface Attention {
  pages: Pages<'list_jobs'>;
  jobs: Job[];
}

export function useAttention(): Attention {
  const pages = usePages(
    'list_jobs',
    { status: 'needs_attention', limit: 20 },
    { pollAfterMs: () => SLOW_POLL_MS },
  );
  const jobs = pages.data?.pages.flatMap((page) => page.jobs) ?? [];
  return { pages, jobs };
}

export function AttentionCount(): ReactNode {
  const { jobs, pages } = useAttention();
  if (jobs.length === 0) return null;
  return (
    <span className="ml-auto min-w-5 rounded-full bg-warning px-1.5 text-center text-xs leading-5 font-semibold text-canvas tabular-nums">
      {jobs.length}
      {pages.hasNextPage && '+'}
      <span className="sr-only"> to look at</span>
    </span>
  );
}

export function AttentionDot(): ReactNode {
  if (useAttention().jobs.length === 0) return null;
  return <span className="absolute top-1 right-1 size-2 rounded-full bg-warning" />;
}
