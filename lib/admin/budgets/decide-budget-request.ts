import { adjustCredits } from '@/lib/credits/adjust-credits';
import { presentRequest, REQUESTER } from '@/lib/credits/budget-requests';
import { databaseTime, lockWallet } from '@/lib/credits/ledger';
import { ceilingOf, openPeriod, readBudgets } from '@/lib/credits/read-budgets';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError, invalidField } from '@/lib/platform/errors';
import { MAX_WALLET_CREDITS } from '@/lib/platform/limits';
import type { Platform } from '@/lib/platform/platform';
import type { BudgetRequest } from '@/prisma/client/client';
import { decideBudgetRequestContract } from './decide-budget-request.contract';
import { findRequest } from './find-request';

async function give(
  tx: Queries,
  { id, workspaceId, budgetId, reason }: BudgetRequest,
  credits: number,
  userId: string,
): Promise<void> {
  if (!budgetId) {
    await adjustCredits(tx, {
      workspaceId,
      kind: 'grant',
      credits,
      requestId: id,
      reason: `Approved request: ${reason}`,
      userId,
    });
    return;
  }
  const now = await databaseTime(tx);
  const [budget] = await readBudgets(tx, { id: budgetId }, now);
  if (!budget) throw new AppError('not_found', 'Its budget has been removed.');
  if (ceilingOf(budget) + credits > MAX_WALLET_CREDITS)
    throw invalidField('credits', 'is more than a budget can hold');
  await tx.budgetPeriod.update({
    where: { id: await openPeriod(tx, budget, now) },
    data: { extraCredits: { increment: credits } },
  });
}

export const decideBudgetRequest = defineOperation(
  decideBudgetRequestContract,
  async ({ db, events, url }: Platform, { caller }, input) => {
    const {
      request: { id, workspaceId, credits: asked },
      obstacle,
    } = await findRequest(db, caller, input.approvalId);
    if (obstacle) throw new AppError('forbidden', obstacle);
    const status = input.decision === 'approve' ? 'approved' : 'declined';
    const approvedCredits = status === 'approved' ? (input.credits ?? asked) : null;

    const decided = await db.$transaction(async (tx) => {
      await lockWallet(tx, workspaceId);
      const request = await tx.budgetRequest.findUniqueOrThrow({
        where: { id },
        include: REQUESTER,
      });
      if (request.status === status && request.approvedCredits === approvedCredits) return request;
      if (request.status !== 'pending') {
        throw new AppError('request_conflict', `This request has been ${request.status} already.`, {
          next: 'Reload it to see the answer.',
        });
      }
      if (approvedCredits) await give(tx, request, approvedCredits, caller.userId);
      const data = {
        status,
        approvedCredits,
        answer: input.answer,
        decidedBy: caller.name,
        decidedAt: new Date(),
      } as const;
      return tx.budgetRequest.update({ where: { id }, data, include: REQUESTER });
    });
    events.publish(workspaceId, { type: 'balance' });
    return presentRequest(url, decided);
  },
);
