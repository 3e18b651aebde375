import type { AssetServices } from '@/lib/assets/file-store';
import type { ProviderServices } from '@/lib/providers/catalog/catalog';
import type { Job } from '@/prisma/client/client';
import type { Delivery } from '../delivery';
import { jobErrorSchema, type JobError } from '../job.contract';

/** A job's row, with the database's time at which it was read. */
export type JobRow = Job & { now: Date };

/** What advancing a job needs. */
export interface JobServices extends AssetServices, ProviderServices {
  delivery: Delivery;
}

export function errorOf(job: Pick<Job, 'error'>): JobError | undefined {
  return jobErrorSchema.safeParse(job.error).data;
}

/** For a job that is given up on. What it said so far may name a task or an address to look at. */
export function errorKeepingCause({ code, message }: JobError, job: Pick<Job, 'error'>): JobError {
  return { code, message: [message, errorOf(job)?.message].filter(Boolean).join(' ') };
}
