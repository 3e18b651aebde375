import { managedBy } from '@/lib/accounts/workspaces';
import { lapsed } from '@/lib/credits/budget-requests';
import { databaseTime, lockWallet } from '@/lib/credits/ledger';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { removeBudgetContract } from './remove-budget.contract';

export const removeBudget = defineOperation(
  removeBudgetContract,
  async ({ db, events }: Platform, { caller }, { budgetId }) => {
    const budget = await db.budget.findFirst({ where: { id: budgetId, ...managedBy(caller) } });
    if (!budget) throw new AppError('not_found', `There is no budget ${budgetId}.`);
    const { workspaceId } = budget;
    await db.$transaction(async (tx) => {
      await lockWallet(tx, workspaceId);
      await tx.budget.updateMany({
        where: { id: budgetId, removedAt: null },
        data: { removedAt: await databaseTime(tx) },
      });
      await tx.budgetRequest.updateMany({
        where: { budgetId, status: 'pending' },
        data: lapsed('The budget was removed, so it no longer stands in the way.'),
      });
    });
    events.publish(workspaceId, { type: 'balance' });
    return { budgetId };
  },
);
