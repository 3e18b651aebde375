import { logError } from '@/lib/platform/log';
import { claimJobs, leaseDueJobs, postpone } from './claim-jobs';
import { enforceAllowance } from './enforce-allowance';
import type { JobRow, JobServices } from './job-row';
import { isOpen } from './job.contract';
import type { Shift } from './record-outcome';
import { LEASE_MS } from './record-report';
import { sendJob } from './send-job';
import { tendJob } from './tend-job';

/** The sweep catches whatever no timer of this process knows about. */
const SWEEP_EVERY_MS = 2000;
const RENEW_EVERY_MS = LEASE_MS / 3;
const FASTEST_POLL_MS = 200;
const SLOWEST_POLL_MS = 10_000;

export interface PurchaseServices extends JobServices {
  dispatcher: Dispatcher;
}

/** Runs `work` one at a time, and once more if it was asked for while it ran. */
class Loop {
  #running: Promise<void> | null = null;
  #askedAgain = false;

  constructor(private readonly work: () => Promise<void>) {}

  run(): void {
    this.#askedAgain = true;
    this.#running ??= this.#repeat();
  }

  async idle(): Promise<void> {
    await this.#running;
  }

  async #repeat(): Promise<void> {
    while (this.#askedAgain) {
      this.#askedAgain = false;
      await this.work().catch((error: unknown) => logError('Dispatching jobs failed', error));
    }
    this.#running = null;
  }
}

/** Often while a job is young, so that asking adds about a tenth to its time, and then less. */
function pollDelayMs(job: JobRow): number {
  const ageMs = job.now.getTime() - (job.claimedAt ?? job.now).getTime();
  return Math.min(Math.max(ageMs / 10, FASTEST_POLL_MS), SLOWEST_POLL_MS);
}

/** Says when jobs are advanced in this process. Their rows hold all the state that matters. */
export class Dispatcher {
  readonly #busy = new Map<Promise<void>, string>();
  readonly #stop = new AbortController();
  readonly #claiming = new Loop(() => this.#claim());
  readonly #tending = new Loop(() => this.#tend());
  readonly #renewing = new Loop(() => this.#renewLeases());
  readonly #shift: Shift;
  #timers: NodeJS.Timeout[] = [];

  constructor(private readonly services: JobServices) {
    this.#shift = { services, stopping: this.#stop.signal, unstored: new Set() };
  }

  start(): void {
    this.#timers = [
      setInterval(() => this.sweep(), SWEEP_EVERY_MS),
      setInterval(() => this.#renewing.run(), RENEW_EVERY_MS),
    ];
    this.sweep();
  }

  /** There may be a job to send. */
  wake(): void {
    this.#claiming.run();
  }

  sweep(): void {
    this.#tending.run();
    this.#claiming.run();
  }

  /** Looks in the store and asks the provider now, without waiting for the job's turn. */
  async observe(jobId: string): Promise<void> {
    if (!this.#active) return;
    const [job] = await this.services.db.$queryRaw<JobRow[]>`
      SELECT *, clock_timestamp() AS now FROM "Job"
      WHERE id = ${jobId} AND status IN ('submitted', 'ambiguous', 'fetched', 'failed') AND attempt > 0`;
    if (job) await this.#follow(job, tendJob(this.#shift, job));
  }

  /** Takes on nothing more, and resolves when the open provider calls have been recorded. */
  async drain(): Promise<void> {
    this.#stop.abort();
    await Promise.all([this.#claiming.idle(), this.#tending.idle()]);
    await Promise.all(this.#busy.keys());
    this.#timers.forEach(clearInterval);
    await this.#renewing.idle();
  }

  get #active(): boolean {
    return this.#timers.length > 0 && !this.#stop.signal.aborted;
  }

  async #claim(): Promise<void> {
    // On a full disk, the whole queue would otherwise be paid for and then lost.
    if (!this.#active || this.#shift.unstored.size > 0) return;
    const { claims, more } = await claimJobs(this.services);
    for (const claim of claims) void this.#follow(claim.job, sendJob({ ...this.#shift, ...claim }));
    if (more) this.wake();
  }

  async #tend(): Promise<void> {
    if (!this.#active) return;
    for (const job of await leaseDueJobs(this.services, [...this.#busy.values()])) {
      void this.#follow(job, tendJob(this.#shift, job));
    }
  }

  async #renewLeases(): Promise<void> {
    if (this.#busy.size > 0) await postpone(this.services.db, [...this.#busy.values()], LEASE_MS);
  }

  #follow(before: JobRow, advancing: Promise<JobRow>): Promise<void> {
    const task: Promise<void> = advancing
      .then(async (after) => {
        if (after.version !== before.version) await enforceAllowance(this.services, after);
        return { after, delayMs: await this.#nextLookMs(before, after) };
      })
      .finally(() => this.#busy.delete(task))
      .then(({ after, delayMs }) => {
        const next = after.status === 'queued' ? this.#claiming : this.#tending;
        if (delayMs !== undefined) setTimeout(() => next.run(), delayMs).unref();
        // It may have made room at its provider. A poll that changed nothing has not.
        if (after.version !== before.version) this.wake();
      })
      // Its lease runs out, and then the sweep comes back to it.
      .catch((error: unknown) => logError(`Advancing ${before.id} failed`, error));
    this.#busy.set(task, before.id);
    return task;
  }

  async #nextLookMs(before: JobRow, after: JobRow): Promise<number | undefined> {
    if (!isOpen(after.status)) return undefined;
    if (after.version !== before.version)
      return Math.max(0, after.runAt.getTime() - after.now.getTime());
    const delayMs = pollDelayMs(after);
    await postpone(this.services.db, [after.id], delayMs);
    return delayMs;
  }
}
