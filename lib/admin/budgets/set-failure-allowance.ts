import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { setFailureAllowanceContract } from './set-failure-allowance.contract';

export const setFailureAllowance = defineOperation(
  setFailureAllowanceContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    await db.workspace.update({
      where: { id: workspaceId },
      data: { failureAllowanceCredits: input.limitCredits },
    });
    events.publish(workspaceId, { type: 'balance' });
    return input;
  },
);
