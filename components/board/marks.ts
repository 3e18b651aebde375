import type { Need } from '@/components/plans/use-plan';
import type { ContinuityNote, Episode, Shot } from '@/lib/flows/episodes/episode.contract';
import type { Job } from '@/lib/jobs/job.contract';

/** What the board says about a shot beside its own fields. */
export interface Marks {
  isDrawing: boolean;
  /** A job for it has failed, and it still needs a frame. */
  hasFailed: boolean;
  /** What has changed since its frame was drawn. */
  outdated?: string;
  /** The first candidate that nobody has reviewed. */
  waitingUri?: string;
  /** Why a plan cannot draw it. */
  obstacle?: string;
  notes: ContinuityNote[];
}

export type MarksOf = (shotId: string) => Marks;

export function marksFinder(
  notes: Episode['notes'],
  needsOf: (id: string) => Need[],
  troubled: Job[],
): MarksOf {
  const byShot = new Map<string, ContinuityNote[]>();
  for (const note of notes) byShot.set(note.shotId, [...(byShot.get(note.shotId) ?? []), note]);
  const failedIds = new Set(
    troubled.map(({ status, subject }) => status === 'failed' && subject?.id),
  );
  return (shotId) => {
    const [need] = needsOf(shotId);
    return {
      isDrawing: need?.code === 'open_job',
      hasFailed: need !== undefined && !need.code && failedIds.has(shotId),
      outdated: need?.outdated,
      waitingUri: need?.candidateUri,
      obstacle: need?.code === 'too_many_references' ? need.reason : undefined,
      notes: byShot.get(shotId) ?? [],
    };
  };
}

export const SHOT_FILTERS = {
  missing: { label: 'Missing', holds: (shot) => shot.frameStatus === 'missing' },
  outdated: { label: 'Outdated', holds: (shot) => shot.frameStatus === 'outdated' },
  review: { label: 'To review', holds: (_, marks) => Boolean(marks.waitingUri) },
  notes: { label: 'Notes', holds: (_, marks) => marks.notes.length > 0 },
} satisfies Record<string, { label: string; holds: (shot: Shot, marks: Marks) => boolean }>;

export type ShotFilter = keyof typeof SHOT_FILTERS;

export function isShotFilter(name: string | null): name is ShotFilter {
  return name !== null && Object.hasOwn(SHOT_FILTERS, name);
}
