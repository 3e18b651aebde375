import type { JobStatus, OpenStatus } from '@/lib/rules/job-status';

const MINUTE_MS = 60_000;

/** How long a job may stay in each open state, so that every hold ends. */
export const DEADLINE_MS: Record<OpenStatus, number> = {
  queued: 360 * MINUTE_MS,
  submitting: 10 * MINUTE_MS,
  ambiguous: 15 * MINUTE_MS,
  submitted: 30 * MINUTE_MS,
  fetched: 15 * MINUTE_MS,
};

export interface JobState {
  status: JobStatus;
  attempt: number;
  cancelRequested: boolean;
  assetId: string | null;
}

export type JobEvent =
  | { type: 'claimed' | 'cancel_asked' | 'unrunnable' | 'deadline' | 'gave_up' }
  /** News of one attempt. It counts only while that attempt is the current one. */
  | {
      type:
        | 'accepted'
        | 'stored'
        | 'refused'
        | 'rejected'
        | 'unknown'
        | 'stopped'
        | 'recorded'
        | 'lost';
      attempt: number;
    };

export interface Step {
  /** The row of the table in docs/jobs.md. */
  transition: `T${number}`;
  to: JobStatus;
  credits?: 'hold' | 'capture' | 'release';
  /** The provider may have billed for a result that nobody is charged for. */
  writeOff?: true;
}

export const ADMITTED: Step = { transition: 'T1', to: 'queued', credits: 'hold' };

const released = (transition: Step['transition'], to: 'failed' | 'cancelled'): Step => ({
  transition,
  to,
  credits: 'release',
});
const writtenOff = (transition: Step['transition']): Step => ({
  ...released(transition, 'failed'),
  writeOff: true,
});

type Rule = Step | ((job: JobState) => Step | null);
type Rules = Partial<Record<JobEvent['type'], Rule>>;

const SUBMITTED: Step = { transition: 'T5', to: 'submitted' };
const IN_DOUBT: Step = { transition: 'T9', to: 'ambiguous' };

/** What holds in every state in which the provider may have the request. */
const AT_THE_PROVIDER: Rules = {
  stored: { transition: 'T6', to: 'fetched' },
  rejected: released('T8', 'failed'),
  cancel_asked: (job) => (job.cancelRequested ? null : { transition: 'T14', to: job.status }),
};
const GIVING_UP: Rules = { deadline: writtenOff('T11'), gave_up: writtenOff('T11') };

/** A refusal costs no try: the provider's pause says when the job is sent again. */
function afterRefusal({ cancelRequested }: JobState): Step {
  return cancelRequested ? released('T7', 'cancelled') : { transition: 'T7', to: 'queued' };
}

const TABLE: Record<JobStatus, Rules> = {
  queued: {
    claimed: { transition: 'T2', to: 'submitting' },
    cancel_asked: released('T3', 'cancelled'),
    deadline: released('T4', 'failed'),
    unrunnable: released('T4', 'failed'),
  },
  submitting: {
    ...AT_THE_PROVIDER,
    accepted: SUBMITTED,
    refused: afterRefusal,
    unknown: IN_DOUBT,
    deadline: IN_DOUBT,
  },
  submitted: { ...AT_THE_PROVIDER, ...GIVING_UP, stopped: released('T10', 'cancelled') },
  // A process that was frozen may still hold the answer.
  ambiguous: { ...AT_THE_PROVIDER, ...GIVING_UP, accepted: SUBMITTED, refused: afterRefusal },
  fetched: {
    recorded: { transition: 'T12', to: 'succeeded', credits: 'capture' },
    lost: writtenOff('T13'),
    deadline: writtenOff('T13'),
  },
  failed: { stored: (job) => (job.assetId ? null : { transition: 'T15', to: 'failed' }) },
  succeeded: {},
  cancelled: {},
};

/** The whole life of a job. Null means that the event changes nothing. */
export function decide(job: JobState, event: JobEvent): Step | null {
  if ('attempt' in event && event.attempt !== job.attempt) return null;
  const rule = TABLE[job.status][event.type];
  return typeof rule === 'function' ? rule(job) : (rule ?? null);
}
