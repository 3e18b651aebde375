import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { adjustCredits } from '@/lib/credits/adjust-credits';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { revokeCreditsContract } from './revoke-credits.contract';

export const revokeCredits = defineOperation(
  revokeCreditsContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const balance = await db.$transaction((tx) =>
      adjustCredits(tx, { ...input, workspaceId, kind: 'revoke', userId: caller.userId }),
    );
    events.publish(workspaceId, { type: 'balance' });
    return balance;
  },
);
