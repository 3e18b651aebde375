import { chosenWorkspace, managedBy } from '@/lib/accounts/workspaces';
import { presentRequest, REQUESTER } from '@/lib/credits/budget-requests';
import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { listBudgetRequestsContract } from './list-budget-requests.contract';

export const listBudgetRequests = defineOperation(
  listBudgetRequestsContract,
  async ({ db, url }: Platform, { caller }, input) => {
    const where = input.workspaceId
      ? { workspaceId: await chosenWorkspace(db, caller, input.workspaceId) }
      : managedBy(caller);
    const { rows, nextCursor } = await readPage(input, 'id', (page) =>
      db.budgetRequest.findMany({
        ...page,
        where: { ...page.where, ...where, status: input.status },
        include: { ...REQUESTER, workspace: true },
      }),
    );
    return {
      requests: rows.map((row) => ({
        ...presentRequest(url, row),
        workspaceName: row.workspace.name,
      })),
      nextCursor,
    };
  },
);
