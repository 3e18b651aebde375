import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { databaseTime } from '@/lib/credits/ledger';
import { readBudgets } from '@/lib/credits/read-budgets';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { listBudgetsContract } from './list-budgets.contract';

export const listBudgets = defineOperation(
  listBudgetsContract,
  async ({ db }: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const { failureAllowanceCredits } = await db.workspace.findUniqueOrThrow({
      where: { id: workspaceId },
    });
    return {
      budgets: await readBudgets(db, { workspaceId }, await databaseTime(db)),
      failureAllowanceCredits,
    };
  },
);
