import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { changeCredits } from './change-credits';
import { grantCreditsContract } from './grant-credits.contract';

export const grantCredits = defineOperation(
  grantCreditsContract,
  async (platform: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(platform.db, caller, input.workspaceId);
    return changeCredits(platform, { ...input, workspaceId, kind: 'grant', userId: caller.userId });
  },
);
