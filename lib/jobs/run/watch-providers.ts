import type { Platform } from '@/lib/platform/platform';
import type { Setback } from '@/lib/providers/pause-rules';
import { laneKey, noteSetback, noteSuccess } from '@/lib/providers/pauses';
import type { Outcome } from '@/lib/providers/provider';
import { nounOf } from '../kinds/kinds';
import type { JobRow } from '../state/job-row';
import type { Claim } from './claim-jobs';

/** One lost request is bad luck. This many with no result in between is a provider in trouble. */
const FAILURES_IN_A_ROW = 5;

const ABOUT_THE_ACCOUNT = ['provider_no_credit', 'provider_bad_key'];

/** Pauses a lane whose answers say that the next job would fare no better, and ends the pause. */
export class ProviderWatch {
  /** Counted by each process, since a count in the database would cost every job a write. */
  readonly #failuresInARow = new Map<string, number>();

  constructor(private readonly platform: Platform) {}

  async note({ job, pause }: Claim, outcome: Outcome): Promise<void> {
    const { claimedAt } = job;
    if (outcome.kind === 'accepted' || outcome.kind === 'completed') {
      this.#failuresInARow.delete(laneKey(job));
      if (pause) await noteSuccess(this.platform, job, claimedAt);
      return;
    }
    const setback = this.#setbackOf(job, outcome, Boolean(pause?.oneAtATime));
    if (setback) await noteSetback(this.platform, job, setback, claimedAt);
  }

  #setbackOf(
    job: JobRow,
    outcome: Extract<Outcome, { reason: string }>,
    isProbe: boolean,
  ): Setback | undefined {
    const { reason } = outcome;
    if (outcome.kind === 'refused') return outcome;
    if (outcome.kind === 'rejected') {
      if (ABOUT_THE_ACCOUNT.includes(outcome.code)) return { cause: 'account', reason };
      // Any other rejection is about the request, and not about the provider.
      if (outcome.code !== 'provider_failed') return undefined;
    }
    const failures = (this.#failuresInARow.get(laneKey(job)) ?? 0) + 1;
    this.#failuresInARow.set(laneKey(job), failures);
    if (failures < FAILURES_IN_A_ROW && !isProbe) return undefined;
    return { cause: 'failing', reason: `Its latest requests brought no ${nounOf(job)}. ${reason}` };
  }
}

/** Catches a provider that takes every request, and then never finishes one. */
export async function noteWriteOff(platform: Platform, job: JobRow): Promise<void> {
  const { provider, kind, claimedAt } = job;
  const latest = await platform.db.job.findMany({
    where: {
      provider,
      kind,
      endedAt: { not: null },
      OR: [{ status: 'succeeded' }, { loss: 'write_off' }],
    },
    orderBy: { endedAt: 'desc' },
    select: { loss: true },
    take: FAILURES_IN_A_ROW,
  });
  if (latest.filter(({ loss }) => loss).length < FAILURES_IN_A_ROW) return;
  // The write-offs of a bad minute come a quarter of an hour later, when the provider may be well.
  const deliveredSince = await platform.db.job.findFirst({
    where: { provider, kind, status: 'succeeded', endedAt: { gt: claimedAt ?? job.createdAt } },
    select: { id: true },
  });
  if (deliveredSince) return;
  const reason = `Its last ${FAILURES_IN_A_ROW} requests ended with an unknown outcome.`;
  await noteSetback(platform, job, { cause: 'failing', reason }, claimedAt);
}
