import type { Job } from '@/lib/jobs/job.contract';
import type { Recovery } from '@/lib/jobs/recovery/inspect-generation-job.contract';
import { RESULT_NOUNS } from '@/lib/rules/job-kinds';
import { isOpen } from '@/lib/rules/job-status';
import { hasCode, newRequestId, type InputOf, type OutputOf } from './call';
import { explain } from './failures';
import { DOUBLE_TAP_MS, sendPaid, type PaidState } from './send-paid';
import { Store } from './store';

export type Inspection = OutputOf<'inspect_generation_job'>;
type Request = InputOf<'recover_generation_job'>;

export interface Decision {
  jobId: string;
  /** Fixed at the click, so that it never buys at a price or in a state that was not on the screen. */
  request: Request;
  state: PaidState;
}

interface RecoveryClient {
  send(request: Request): Promise<{ job: Job }>;
  /** Resolves once the screen shows the jobs as they are now. */
  showJobs(): Promise<void>;
  notify(jobId: string, message: string): void;
}

function outcomeMessage(operation: Recovery, job: Job): string {
  const noun = RESULT_NOUNS[job.kind];
  if (operation === 'retry') return `The retry has started. You pay only if its ${noun} arrives.`;
  if (job.result) return `The ${noun} was delivered.`;
  if (job.status === 'cancelled') return 'Cancelled. You were not charged.';
  if (operation === 'cancel') return 'The provider is being asked to stop.';
  if (operation === 'resume_apply') return `The ${noun} could not be delivered yet.`;
  return isOpen(job.status) ? `No ${noun} has turned up yet.` : `No ${noun} has turned up.`;
}

function refusalMessage(error: unknown): string {
  if (hasCode(error, 'job_changed'))
    return 'This job changed just before your click, so nothing was done or bought. Look again.';
  if (hasCode(error, 'catalog_changed'))
    return 'Prices changed just before your click, so nothing was done or bought. Look again.';
  return `${explain(error)} Nothing was bought.`;
}

/**
 * Tracks each recovery from its click until it is answered. Every retry of a click has the same
 * key.
 */
export class Recoveries extends Store<Decision> {
  #lastClickAt = -Infinity;

  constructor(private readonly client: RecoveryClient) {
    super();
  }

  async start(
    { job, catalogVersion, skills, actions }: Inspection,
    operation: Recovery,
  ): Promise<void> {
    const { jobId, workId, status, version } = job;
    // A settled job leaves the list, so a second tap would hit the next job's button.
    if (this.get(jobId) || performance.now() - this.#lastClickAt < DOUBLE_TAP_MS) return;
    this.#lastClickAt = performance.now();
    await this.#run(jobId, {
      work_id: workId,
      arguments: { job_id: jobId, operation, expected_status: status, expected_version: version },
      expected_catalog_version: catalogVersion,
      read_skills: skills,
      request_key: newRequestId(),
      maxCredits: actions.find((action) => action.operation === operation)?.priceCredits,
    });
  }

  /** After a top-up or a lost connection. */
  async resume(jobId: string): Promise<void> {
    const decision = this.get(jobId);
    if (decision && decision.state.is !== 'sending') await this.#run(jobId, decision.request);
  }

  dismiss(jobId: string): void {
    this.put(jobId, undefined);
  }

  async #run(jobId: string, request: Request): Promise<void> {
    this.put(jobId, { jobId, request, state: { is: 'sending' } });
    const state = await sendPaid(async () => {
      const { job } = await this.client.send(request);
      this.client.notify(jobId, outcomeMessage(request.arguments.operation, job));
    }).catch((error: unknown) => void this.client.notify(jobId, refusalMessage(error)));
    if (!state) await this.client.showJobs();
    this.put(jobId, state && { jobId, request, state });
  }
}
