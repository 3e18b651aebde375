import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { lockWallet, transfer } from '@/lib/credits/ledger';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError, invalidField } from '@/lib/platform/errors';
import { MAX_WALLET_CREDITS } from '@/lib/platform/limits';
import type { Platform } from '@/lib/platform/platform';
import { grantCreditsContract } from './grant-credits.contract';

export const grantCredits = defineOperation(
  grantCreditsContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const { credits, reason, requestId } = input;
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const balance = await db.$transaction(async (tx) => {
      const wallet = await lockWallet(tx, workspaceId);
      const earlier = await tx.transfer.findUnique({
        where: { workspaceId_requestId: { workspaceId, requestId } },
      });
      if (earlier) {
        if (earlier.credits === credits && earlier.reason === reason) return wallet;
        throw new AppError(
          'request_conflict',
          `The requestId ${requestId} was used for a different grant.`,
        );
      }
      if (wallet.available + wallet.held + wallet.spent + credits > MAX_WALLET_CREDITS) {
        throw invalidField(
          'credits',
          `would pass a workspace's limit of ${MAX_WALLET_CREDITS.toLocaleString('en')} granted credits`,
        );
      }
      return transfer(tx, workspaceId, 'grant', [
        { credits, reason, requestId, userId: caller.userId },
      ]);
    });
    events.publish(workspaceId, { type: 'balance' });
    return balance;
  },
);
