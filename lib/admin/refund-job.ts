import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { changeCredits } from './change-credits';
import { refundJobContract } from './refund-job.contract';

export const refundJob = defineOperation(
  refundJobContract,
  async (platform: Platform, { caller }, input) => {
    const { job_id: jobId, reason, requestId } = input;
    const job = await platform.db.job.findUnique({
      where: { id: jobId },
      select: { workspaceId: true, priceCredits: true },
    });
    if (!job) throw new AppError('not_found', `There is no job ${jobId}.`);
    return changeCredits(platform, {
      workspaceId: job.workspaceId,
      kind: 'refund',
      jobId,
      credits: input.credits ?? job.priceCredits,
      reason,
      requestId,
      userId: caller.userId,
    });
  },
);
