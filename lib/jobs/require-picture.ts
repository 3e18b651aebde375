import { AppError } from '@/lib/platform/errors';
import { isOpen, type Job } from './job.contract';

/** To the call that bought it, a job that ended without a picture is an error. To a check it is news. */
export function requirePictureOrOpen(job: Job): void {
  if (job.image || isOpen(job.status)) return;
  const why = job.error?.message ?? `The job was ${job.status}.`;
  throw new AppError('generation_failed', `No picture was made, and nothing was charged. ${why}`, {
    job,
    next: job.next,
  });
}
