import { readRole, type WorkspaceRole } from '@/lib/accounts/authorize';
import { chosenWorkspace, managedBy } from '@/lib/accounts/workspaces';
import { adjustCredits } from '@/lib/credits/adjust-credits';
import { presentRequest, REQUESTER } from '@/lib/credits/budget-requests';
import { databaseTime, lockWallet } from '@/lib/credits/ledger';
import { ceilingOf, openPeriod, readBudgets } from '@/lib/credits/read-budgets';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_WALLET_CREDITS } from '@/lib/rules/limits';
import type { BudgetRequest, Prisma } from '@/prisma/client/client';
import {
  decideBudgetRequestContract,
  getBudgetRequestContract,
  listBudgetRequestsContract,
} from './budget-requests.contract';

type RequestRow = Prisma.BudgetRequestGetPayload<{ include: typeof REQUESTER }>;

/** Why someone cannot answer a request, if they cannot. */
function whyNotDecide(
  request: RequestRow,
  { role, isAdministrator }: WorkspaceRole,
): string | undefined {
  if (role !== 'owner') return 'Only an owner of the workspace or an administrator can answer it.';
  return request.budgetId || isAdministrator
    ? undefined
    : 'It asks for new credits, which only an administrator can grant.';
}

/** A link to a request works whichever workspace is open, so the role in the request's workspace counts. */
async function findRequest(
  db: Queries,
  caller: Caller,
  id: string,
): Promise<{ request: RequestRow; obstacle?: string }> {
  const request = await db.budgetRequest.findUnique({ where: { id }, include: REQUESTER });
  const access = request && (await readRole(db, caller.userId, request.workspaceId));
  if (!access) throw new AppError('not_found', `There is no request ${id}.`);
  return { request, obstacle: whyNotDecide(request, access) };
}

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

/** Grants the credits to the wallet, or adds them to the budget's current period. */
async function applyApproval(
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
      if (approvedCredits) await applyApproval(tx, request, approvedCredits, caller.userId);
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
