import { presentRequest } from '@/lib/credits/budget-requests';
import { databaseTime } from '@/lib/credits/ledger';
import { readBudgets } from '@/lib/credits/read-budgets';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { findRequest } from './find-request';
import { getBudgetRequestContract } from './get-budget-request.contract';

export const getBudgetRequest = defineOperation(
  getBudgetRequestContract,
  async ({ db, url }: Platform, { caller }, input) => {
    const { request, obstacle } = await findRequest(db, caller, input.approvalId);
    const { workspaceId, budgetId } = request;
    const { workspace, ...balance } = await db.wallet.findUniqueOrThrow({
      where: { workspaceId },
      include: { workspace: true },
    });
    const [budget] = budgetId
      ? await readBudgets(db, { id: budgetId }, await databaseTime(db))
      : [];
    return {
      request: presentRequest(url, request),
      workspaceName: workspace.name,
      balance,
      budget,
      obstacle,
    };
  },
);
