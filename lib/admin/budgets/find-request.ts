import { readStanding, type Standing } from '@/lib/accounts/authorize';
import { REQUESTER } from '@/lib/credits/budget-requests';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import type { Prisma } from '@/prisma/client/client';

type RequestRow = Prisma.BudgetRequestGetPayload<{ include: typeof REQUESTER }>;

function whyNotDecide(
  request: RequestRow,
  { role, isAdministrator }: Standing,
): string | undefined {
  if (role !== 'owner') return 'Only an owner of the workspace or an administrator can answer it.';
  return request.budgetId || isAdministrator
    ? undefined
    : 'It asks for new credits, which only an administrator can grant.';
}

/** A link to a request works whichever workspace is open, so it is the standing in the request's that counts. */
export async function findRequest(
  db: Queries,
  caller: Caller,
  id: string,
): Promise<{ request: RequestRow; obstacle?: string }> {
  const request = await db.budgetRequest.findUnique({ where: { id }, include: REQUESTER });
  const standing = request && (await readStanding(db, caller.userId, request.workspaceId));
  if (!standing) throw new AppError('not_found', `There is no request ${id}.`);
  return { request, obstacle: whyNotDecide(request, standing) };
}
