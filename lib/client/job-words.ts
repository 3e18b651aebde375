import { DOWNLOAD_BLOCKED, isOpen, type Job, type JobStatus } from '@/lib/jobs/job.contract';
import { isPacing, type Pause, type PauseCause } from '@/lib/providers/pause.contract';
import { countOf, formatNumber } from './format';

export type Mood =
  'working' | 'slow' | 'waiting' | 'paused' | 'unsure' | 'failed' | 'done' | 'stopped';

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

const isHeld = ({ error }: Job): boolean => error?.code === 'queue_held';

const WAITING_FOR: Record<PauseCause, string> = {
  rate_limit: 'Waiting for the rate limit',
  busy: 'Provider busy',
  unreachable: 'Provider unreachable',
  failing: 'Provider paused',
  account: 'Provider paused',
  storage: 'Waiting for storage',
};

/** A job's status in a few plain words. */
export function standingOf(job: Job, pause: Pause | undefined, now = Date.now()): Standing {
  const { status } = job;
  if (status === 'queued' && isHeld(job)) return { mood: 'paused', label: 'Held in this copy' };
  if (status === 'queued' && pause)
    return {
      mood: isPacing(pause) ? 'waiting' : 'paused',
      label: WAITING_FOR[pause.cause ?? 'account'],
    };
  if (status === 'queued' && job.error) return { mood: 'waiting', label: 'Waiting to try again' };
  if (job.error?.code === DOWNLOAD_BLOCKED)
    return { mood: 'paused', label: 'Download not allowed' };
  if (status === 'failed' && (job.result || job.imageDeleted))
    return { mood: 'done', label: 'Arrived late' };
  if (status === 'failed' && job.retriedAs) return { mood: 'stopped', label: 'Failed, retried' };
  if (job.cancelRequested && STANDINGS[status].mood === 'working')
    return { mood: 'waiting', label: 'Cancel requested' };
  if (job.slowAt && Date.parse(job.slowAt) <= now) return { mood: 'slow', label: 'Unusually slow' };
  const usual = STANDINGS[status];
  return usual.mood === 'working' && job.kind === 'speech'
    ? { ...usual, label: 'Speaking' }
    : usual;
}

/** For a card, of a job that needs attention. A queued one does only while its provider is paused. */
export function troubleLabel(job: Job): string {
  if (job.status === 'failed') return job.kind === 'speech' ? 'Not spoken' : 'Not drawn';
  return job.status === 'queued' ? 'Paused' : standingOf(job, undefined).label;
}

const GOES_ON: Record<PauseCause, string> = {
  rate_limit: 'The provider takes only so many pictures at a time. This one follows by itself.',
  busy: 'The provider is overloaded. This starts by itself when it has room.',
  unreachable: 'This starts by itself when the provider can be reached again.',
  failing: 'The provider is failing. This starts by itself when it works again.',
  account: 'This starts once the studio’s account there is mended.',
  storage: 'Nothing is bought that could not be stored. This starts by itself when it can be.',
};

/** Why a queued job waits, and what ends that. */
export function waitOf(job: Job, pause: Pause | undefined): string {
  if (isHeld(job) || !pause) return job.error?.message ?? 'It has not started yet.';
  return pause.cause ? GOES_ON[pause.cause] : 'It starts once the provider is resumed.';
}

/** What has happened to a job's credits. */
export function moneyOf(job: Job): string {
  const { status, priceCredits, chargedCredits, refundedCredits } = job;
  if (priceCredits === 0) return 'Free';
  const charge = countOf(chargedCredits, 'credit');
  if (refundedCredits === chargedCredits) return `${charge} refunded`;
  if (refundedCredits) return `${formatNumber(refundedCredits)} of ${charge} refunded`;
  if (job.charged) return `${charge} charged`;
  return isOpen(status) ? `${countOf(priceCredits, 'credit')} held` : 'Not charged';
}
