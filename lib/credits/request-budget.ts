import type { Caller } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { billableRoom } from '@/lib/rules/budget-room';
import { AppError } from '@/lib/rules/errors';
import { presentRequest, REQUESTER } from './budget-requests';
import { WALLET } from './budget.contract';
import { lockWallet } from './ledger';
import { covers, readLimits, type Limits } from './limits';
import { requestBudgetContract } from './request-budget.contract';

/** A looping agent must not bury its owner in requests. */
const MAX_WAITING = 5;

/** The budget that a request is for: the one named, or else the tightest. Null means the wallet. */
function chooseBudget(
  caller: Caller,
  { budgets, balance }: Limits,
  budgetId: string | undefined,
): string | null {
  if (budgetId === WALLET) return null;
  if (budgetId) {
    if (budgets.some((budget) => budget.budgetId === budgetId)) return budgetId;
    throw new AppError('not_found', `You have no budget ${budgetId}.`, {
      next: 'Take a budgetId from get_balance.',
    });
  }
  // A series' budget may have nothing to do with what the caller was refused.
  const [tightest] = budgets
    .filter((budget) => covers(budget, [caller.flowId]))
    .sort((a, b) => billableRoom(a) - billableRoom(b));
  return tightest && billableRoom(tightest) < balance.available ? tightest.budgetId : null;
}

export const requestBudget = defineOperation(
  requestBudgetContract,
  async ({ db, events, url }: Platform, { caller }, input) => {
    const { workspaceId, userId, keyId } = caller;
    const { credits, reason } = input;
    const request = await db.$transaction(async (tx) => {
      const budgetId = chooseBudget(
        caller,
        await readLimits(tx, caller, await lockWallet(tx, workspaceId)),
        input.budgetId,
      );
      const asker = { workspaceId, userId, keyId };
      const waiting = await tx.budgetRequest.findMany({
        where: { ...asker, status: 'pending' },
        include: REQUESTER,
      });
      const same = waiting.find(
        (one) => one.budgetId === budgetId && one.credits === credits && one.reason === reason,
      );
      if (same) return same;
      if (waiting.length >= MAX_WAITING) {
        throw new AppError('rate_limited', `You have ${MAX_WAITING} requests waiting already.`, {
          next: 'Wait for an answer; get_balance shows them.',
        });
      }
      return tx.budgetRequest.create({
        data: { ...asker, id: newId('approval'), budgetId, credits, reason },
        include: REQUESTER,
      });
    });
    events.publish(workspaceId, { type: 'balance' });
    return presentRequest(url, request);
  },
);
