import type { z } from 'zod';
import { chosenWorkspace, managedBy } from '@/lib/accounts/workspaces';
import { lapsed } from '@/lib/credits/budget-requests';
import { databaseTime, lockWallet } from '@/lib/credits/ledger';
import { putBudget } from '@/lib/credits/put-budget';
import { readBudgets } from '@/lib/credits/read-budgets';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import {
  listBudgetsContract,
  removeBudgetContract,
  setBudgetContract,
  setFailureAllowanceContract,
} from './budgets.contract';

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

/** The workspace of the key, member or series that a budget is set for. The caller must manage it. */
async function workspaceOfTarget(
  db: Queries,
  caller: Caller,
  input: z.output<typeof setBudgetContract.input>,
): Promise<string> {
  const { keyId, userId, flowId } = input;
  const [id, another] = [keyId, userId, flowId].filter(Boolean);
  if (another) throw invalidField('', 'Give at most one of keyId, userId and flowId.');
  const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
  if (!id) return workspaceId;
  const where = input.workspaceId ? { workspaceId } : managedBy(caller);
  const select = { workspaceId: true } as const;
  const target = keyId
    ? await db.apiKey.findFirst({ where: { ...where, id, revokedAt: null }, select })
    : flowId
      ? await db.flow.findFirst({ where: { ...where, id }, select })
      : await db.membership.findFirst({ where: { workspaceId, userId }, select });
  if (!target)
    throw new AppError(
      'not_found',
      `There is no ${keyId ? 'key' : flowId ? 'series' : 'member'} ${id}.`,
    );
  return target.workspaceId;
}

export const setBudget = defineOperation(
  setBudgetContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const workspaceId = await workspaceOfTarget(db, caller, input);
    const budgetId = await db.$transaction((tx) => putBudget(tx, { ...input, workspaceId }));
    events.publish(workspaceId, { type: 'balance' });
    return { budgetId };
  },
);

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
