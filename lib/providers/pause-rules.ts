import type { ProviderPause } from '@/prisma/client/client';
import type { PauseCause } from './pause.contract';

export type PauseState = Omit<ProviderPause, 'provider' | 'kind'>;

/** Something that every further job would meet too. */
export interface Setback {
  cause: PauseCause;
  reason: string;
  /** How long the provider asked to wait. */
  retryAfterMs?: number;
}

const SECOND_MS = 1000;
const LONGEST_WAIT_MS = 1800 * SECOND_MS;

/** A wait is a share of how long the trouble has lasted, so an end is never noticed much too late. */
interface Schedule {
  share: number;
  shortestMs: number;
  longestMs: number;
  /** A try that fails costs its job, so only one is sent at a time. */
  oneAtATime: boolean;
}

const FREE_TO_TRY: Schedule = {
  share: 0.15,
  shortestMs: SECOND_MS,
  longestMs: 30 * SECOND_MS,
  oneAtATime: false,
};

const SCHEDULES: Record<PauseCause, Schedule> = {
  rate_limit: FREE_TO_TRY,
  busy: FREE_TO_TRY,
  unreachable: FREE_TO_TRY,
  storage: { ...FREE_TO_TRY, share: 0, shortestMs: 2 * SECOND_MS },
  failing: {
    share: 0.25,
    shortestMs: 10 * SECOND_MS,
    longestMs: LONGEST_WAIT_MS,
    oneAtATime: true,
  },
  account: { share: 1, shortestMs: 30 * SECOND_MS, longestMs: LONGEST_WAIT_MS, oneAtATime: true },
};

/** After a wait, the jobs that may be out double at each step. A refusal takes less than a step. */
const RAMP_STEP_MS = 250;
const RAMP_MS = 12 * RAMP_STEP_MS;

const msSinceWait = ({ retryAt }: PauseState, now: Date): number =>
  now.getTime() - retryAt.getTime();

/** A pause whose tries are free ends by itself, once the ramp after its wait has met no refusal. */
export function isInForce(pause: PauseState, now: Date): boolean {
  return pause.manual || pause.oneAtATime || msSinceWait(pause, now) < RAMP_MS;
}

/** The pause after a job that was sent at `sentAt` met a setback. */
export function afterSetback(
  pause: PauseState | null,
  { cause, reason, retryAfterMs }: Setback,
  sentAt: Date,
  now: Date,
): PauseState {
  const { share, shortestMs, longestMs, oneAtATime } = SCHEDULES[cause];
  const current = pause && isInForce(pause, sentAt) ? pause : null;
  // Jobs that were sent together fail together, and count once.
  if (current && sentAt < current.retryAt && (current.oneAtATime || !oneAtATime)) return current;

  const since = current?.cause === cause ? current.since : now;
  const ownWaitMs = Math.min(share * (now.getTime() - since.getTime()), longestMs);
  const askedMs = retryAfterMs === undefined ? shortestMs : Math.min(retryAfterMs, LONGEST_WAIT_MS);
  return {
    cause,
    reason,
    since,
    retryAt: new Date(now.getTime() + Math.max(ownWaitMs, askedMs, RAMP_STEP_MS)),
    oneAtATime: oneAtATime || Boolean(current?.oneAtATime),
    manual: false,
  };
}

/** The pause, if any is left, after a job that was sent at `sentAt` got through. */
export function afterSuccess(pause: PauseState, sentAt: Date, now: Date): PauseState | null {
  if (pause.oneAtATime) return sentAt < pause.retryAt ? pause : null;
  return isInForce(pause, now) ? { ...pause, since: now } : null;
}

/** A job that its provider may be working on. */
export interface Sent {
  claimedAt: Date;
  isAnswered: boolean;
}

/** How many more jobs the pause lets through now. */
export function roomDuring(pause: PauseState, sent: Sent[], now: Date): number {
  if (!isInForce(pause, now)) return Infinity;
  if (pause.manual || now < pause.retryAt) return 0;
  if (pause.oneAtATime) return sent.every(({ isAnswered }) => isAnswered) ? 1 : 0;
  const allowed = 2 ** Math.floor(msSinceWait(pause, now) / RAMP_STEP_MS);
  return allowed - sent.filter(({ claimedAt }) => claimedAt >= pause.retryAt).length;
}

/** When time alone next lets more jobs through. */
export function msUntilMoreRoom(pause: PauseState, now: Date): number {
  const waitedMs = msSinceWait(pause, now);
  if (pause.manual || !isInForce(pause, now)) return Infinity;
  if (waitedMs < 0) return -waitedMs;
  return pause.oneAtATime ? Infinity : RAMP_STEP_MS - (waitedMs % RAMP_STEP_MS);
}
