import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { adjustCredits, type Adjustment } from '@/lib/credits/adjust-credits';
import type { Balance } from '@/lib/credits/get-balance.contract';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { AppError } from '@/lib/rules/errors';
import {
  grantCreditsContract,
  refundJobContract,
  revokeCreditsContract,
} from './adjustments.contract';

/** Commits a grant, a revocation or a refund, and tells whoever watches. */
export async function changeCredits(
  { db, events }: Platform,
  adjustment: Adjustment,
): Promise<Balance> {
  const balance = await db.$transaction((tx) => adjustCredits(tx, adjustment));
  events.publish(adjustment.workspaceId, { type: 'balance' });
  return balance;
}

export const grantCredits = defineOperation(
  grantCreditsContract,
  async (platform: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(platform.db, caller, input.workspaceId);
    return changeCredits(platform, { ...input, workspaceId, kind: 'grant', userId: caller.userId });
  },
);

export const revokeCredits = defineOperation(
  revokeCreditsContract,
  async (platform: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(platform.db, caller, input.workspaceId);
    return changeCredits(platform, {
      ...input,
      workspaceId,
      kind: 'revoke',
      userId: caller.userId,
    });
  },
);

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
