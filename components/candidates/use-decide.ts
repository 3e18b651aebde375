import {
  useMutation,
  useMutationState,
  useQueryClient,
  type UseMutationResult,
} from '@tanstack/react-query';
import { call } from '@/lib/client/call';
import { keyOf, refresh } from '@/lib/client/query-client';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { Decision } from '@/lib/generation/candidates/review-candidates.contract';

const MARKS: Partial<Record<Decision['action'], Partial<Candidate>>> = {
  discard: { discarded: true },
  restore: { discarded: false },
  star: { starred: true, discarded: false },
  unstar: { starred: false },
  still_good: { outdated: undefined },
};

/** Sends decisions in the order in which they were made. */
export function useDecide(seriesId: string): UseMutationResult<unknown, Error, Decision[]> {
  const client = useQueryClient();
  return useMutation({
    mutationKey: ['review_candidates'],
    scope: { id: seriesId },
    mutationFn: (decisions) => call('review_candidates', { seriesId, decisions }),
    onSettled: () => refresh(client, keyOf('list_candidates', { seriesId })),
  });
}

/** The candidates as they will be once the decisions under way have arrived. */
export function useDecided(candidates: Candidate[]): Candidate[] {
  const pending = useMutationState({
    filters: { mutationKey: ['review_candidates'], status: 'pending' },
    select: ({ state }) => state.variables as Decision[],
  }).flat();
  return candidates.map((candidate) =>
    pending.reduce(
      (marked, { uri, action }) =>
        uri === candidate.image.uri ? { ...marked, ...MARKS[action] } : marked,
      candidate,
    ),
  );
}
