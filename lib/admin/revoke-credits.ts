import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { changeCredits } from './change-credits';
import { revokeCreditsContract } from './revoke-credits.contract';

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
