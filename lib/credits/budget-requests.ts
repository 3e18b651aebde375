import type { Prisma } from '@/prisma/client/client';
import type { BudgetRequest } from './budget.contract';

export const REQUESTER = {
  user: { select: { name: true } },
  key: { select: { name: true } },
} as const;

export function presentRequest(
  url: string,
  row: Prisma.BudgetRequestGetPayload<{ include: typeof REQUESTER }>,
): BudgetRequest {
  const { id, status, credits, reason, workspaceId } = row;
  return {
    approvalId: id,
    status,
    approveUrl: `${url}/approvals/${id}`,
    credits,
    reason,
    budgetId: row.budgetId ?? undefined,
    requestedBy: (row.key ?? row.user).name,
    workspaceId,
    createdAt: row.createdAt.toISOString(),
    approvedCredits: row.approvedCredits ?? undefined,
    answer: row.answer ?? undefined,
    decidedBy: row.decidedBy ?? undefined,
    decidedAt: row.decidedAt?.toISOString(),
  };
}

/** The update that declines pending requests whose budget or requester is gone. */
export function lapsed(answer: string): Prisma.BudgetRequestUpdateManyMutationInput {
  return { status: 'declined', answer, decidedAt: new Date() };
}
