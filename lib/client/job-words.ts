import { isOpen, type Job, type JobStatus } from '@/lib/jobs/job.contract';
import { countOf } from './format';

export type Mood = 'working' | 'waiting' | 'paused' | 'unsure' | 'failed' | 'done' | 'stopped';

export interface Standing {
  mood: Mood;
  label: string;
}

const STANDINGS: Record<JobStatus, Standing> = {
  queued: { mood: 'waiting', label: 'Waiting for its turn' },
  submitting: { mood: 'working', label: 'Drawing' },
  submitted: { mood: 'working', label: 'Drawing' },
  fetched: { mood: 'working', label: 'Storing the picture' },
  ambiguous: { mood: 'unsure', label: 'No clear answer yet' },
  succeeded: { mood: 'done', label: 'Delivered' },
  failed: { mood: 'failed', label: 'Failed' },
  cancelled: { mood: 'stopped', label: 'Cancelled' },
};

/** A job's status in a few plain words. */
export function standingOf(job: Job, isProviderPaused: boolean): Standing {
  const { status } = job;
  if (status === 'queued' && isProviderPaused) return { mood: 'paused', label: 'Provider paused' };
  if (status === 'queued' && job.error) return { mood: 'waiting', label: 'Waiting to try again' };
  if (status === 'failed' && (job.image || job.imageDeleted))
    return { mood: 'done', label: 'Arrived late' };
  if (status === 'failed' && job.retriedAs) return { mood: 'stopped', label: 'Failed, retried' };
  if (job.cancelRequested && STANDINGS[status].mood === 'working')
    return { mood: 'waiting', label: 'Asked to stop' };
  return STANDINGS[status];
}

/** What has happened to a job's credits. */
export function moneyOf({ status, charged, priceCredits }: Job): string {
  const price = countOf(priceCredits, 'credit');
  if (charged) return `${price} charged`;
  return isOpen(status) ? `${price} held` : 'Not charged';
}
