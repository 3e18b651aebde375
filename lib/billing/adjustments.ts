import type { z } from 'zod';
import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { adjustCredits, type Adjustment } from '@/lib/credits/adjust-credits';
import type { Balance } from '@/lib/credits/get-balance.contract';
import type { Caller } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import {
  grantCreditsContract,
  refundJobContract,
  revokeCreditsContract,
} from './adjustments.contract';

/** Commits a grant, a revocation or a refund, and announces the new balance. */
async function commitAdjustment(
  { db, events }: Platform,
  adjustment: Adjustment,
): Promise<Balance> {
  const balance = await db.$transaction((tx) => adjustCredits(tx, adjustment));
  events.publish(adjustment.workspaceId, { type: 'balance' });
  return balance;
}

function changeWallet(kind: 'grant' | 'revoke') {
  return async (
    platform: Platform,
    { caller }: { caller: Caller },
    input: z.output<typeof grantCreditsContract.input>,
  ): Promise<Balance> => {
    const workspaceId = await chosenWorkspace(platform.db, caller, input.workspaceId);
    return commitAdjustment(platform, { ...input, workspaceId, kind, userId: caller.userId });
  };
}

export const grantCredits = defineOperation(grantCreditsContract, changeWallet('grant'));

export const revokeCredits = defineOperation(revokeCreditsContract, changeWallet('revoke'));

export const refundJob = defineOperation(
  refundJobContract,
  async (platform: Platform, { caller }, input) => {
    const { job_id: jobId, reason, requestId } = input;
    const job = await platform.db.job.findUnique({
      where: { id: jobId },
      select: { workspaceId: true, chargedCredits: true },
    });
    if (!job) throw new AppError('not_found', `There is no job ${jobId}.`);
    if (job.chargedCredits === 0)
      throw invalidField('credits', 'cannot be refunded, because this job was charged nothing');
    return commitAdjustment(platform, {
      workspaceId: job.workspaceId,
      kind: 'refund',
      jobId,
      credits: input.credits ?? job.chargedCredits,
      reason,
      requestId,
      userId: caller.userId,
    });
  },
);
