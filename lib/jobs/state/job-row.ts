import type { AssetServices } from '@/lib/assets/file-store';
import type { ProviderServices } from '@/lib/providers/catalog/catalog';
import type { Model } from '@/lib/providers/catalog/model.contract';
import type { Submission } from '@/lib/providers/provider';
import type { Placement } from '@/lib/rules/placement';
import type { Job, JobAttempt } from '@/prisma/client/client';
import { jobErrorSchema, type JobError } from '../job.contract';

/** What a job buys, frozen when it is admitted. */
export type Order = {
  model: Model;
  prompt: string;
  aspectRatio: string;
  placement?: Placement;
  /** The last picture of the receipt is a mask for the first. */
  masked?: boolean;
  /** The provider's expected bill, input included. Orders of the first release have none. */
  estimatedCostUsd?: number;
};

/** A job's row, with the database's time at which it was read. */
export type JobRow = Job & { now: Date };

/** What advancing a job needs. */
export interface JobServices extends AssetServices, ProviderServices {}

export function orderOf(job: Pick<Job, 'order'>): Order {
  return job.order as Order;
}

export function submissionOf(job: Job, attempt: Pick<JobAttempt, 'assetId'>): Submission {
  const { model, prompt, aspectRatio } = orderOf(job);
  return { attemptId: attempt.assetId, model, prompt, aspectRatio };
}

export function errorOf(job: Pick<Job, 'error'>): JobError | undefined {
  return jobErrorSchema.safeParse(job.error).data;
}

/** For a job that is given up on. What it said so far may name a task or an address to look at. */
export function errorKeepingCause({ code, message }: JobError, job: Pick<Job, 'error'>): JobError {
  return { code, message: [message, errorOf(job)?.message].filter(Boolean).join(' ') };
}
