import type { z } from 'zod';
import { chosenWorkspace, managedBy } from '@/lib/accounts/workspaces';
import { putBudget } from '@/lib/credits/put-budget';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError, invalidField } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { setBudgetContract } from './set-budget.contract';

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
