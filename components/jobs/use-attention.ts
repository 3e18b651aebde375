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
