import { adjustCredits } from '@/lib/credits/adjust-credits';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { refundJobContract } from './refund-job.contract';

export const refundJob = defineOperation(
  refundJobContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const { job_id: jobId, reason, requestId } = input;
    const job = await db.job.findUnique({
      where: { id: jobId },
      select: { workspaceId: true, priceCredits: true },
    });
    if (!job) throw new AppError('not_found', `There is no job ${jobId}.`);
    const { workspaceId } = job;
    const credits = input.credits ?? job.priceCredits;
    const balance = await db.$transaction((tx) =>
      adjustCredits(tx, {
        workspaceId,
        kind: 'refund',
        jobId,
        credits,
        reason,
        requestId,
        userId: caller.userId,
      }),
    );
    events.publish(workspaceId, { type: 'balance' });
    return balance;
  },
);
