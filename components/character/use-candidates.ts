import { POLL_MS, usePages, type Pages } from '@/lib/client/use-operation';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { isOpen, type Job } from '@/lib/jobs/job.contract';
import type { Sitting } from './sitting';

interface CandidateList {
  pages: Pages<'list_candidates'>;
  candidates: Candidate[];
  jobs: Job[];
}

export function useCandidates({ flow, character, look }: Sitting): CandidateList {
  const pages = usePages(
    'list_candidates',
    {
      seriesId: flow.flowId,
      subject: { kind: 'character', id: character.id, outfit: look.name },
      limit: 24,
    },
    // Another outfit mounts another list, so the input changes here only by a rename.
    {
      keepPrevious: true,
      pollAfterMs: ({ jobs }) => jobs.some(({ status }) => isOpen(status)) && POLL_MS,
    },
  );
  const candidates = pages.data?.pages.flatMap((page) => page.candidates) ?? [];
  const settled = new Set(candidates.map(({ jobId }) => jobId));
  return {
    pages,
    candidates,
    jobs: pages.data?.pages[0]?.jobs.filter(({ jobId }) => !settled.has(jobId)) ?? [],
  };
}
