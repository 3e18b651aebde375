import type { InputOf } from '@/lib/client/call';
import { useEntries, useSession } from '@/lib/client/session';
import { subjectOf, type AnySitting } from '@/lib/client/sittings';
import { POLL_MS, usePages, type Pages } from '@/lib/client/use-operation';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { isOpen, type Job } from '@/lib/jobs/job.contract';

export type Shown = NonNullable<InputOf<'list_candidates'>['show']>;

interface CandidateList {
  pages: Pages<'list_candidates'>;
  /** Also while the shot is being added, and the studio knows nothing of it. */
  isLoading: boolean;
  candidates: Candidate[];
  jobs: Job[];
}

export function useCandidates(sitting: AnySitting, show: Shown): CandidateList {
  const pages = usePages(
    'list_candidates',
    { seriesId: sitting.flow.flowId, subject: subjectOf(sitting), show, details: true, limit: 24 },
    { pollAfterMs: ({ jobs }) => jobs.some(({ status }) => isOpen(status)) && POLL_MS },
  );
  const id = subjectOf(sitting).id ?? '';
  const isUnsaved = useEntries(useSession().editor.queue).some(({ effect }) =>
    effect?.forward.newIds?.includes(id),
  );
  const candidates = pages.data?.pages.flatMap((page) => page.candidates) ?? [];
  const settled = new Set(candidates.map(({ jobId }) => jobId));
  return {
    pages,
    isLoading: pages.isPending || (isUnsaved && !pages.data),
    candidates,
    jobs: pages.data?.pages[0]?.jobs.filter(({ jobId }) => !settled.has(jobId)) ?? [],
  };
}
