import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { Prisma } from '@/prisma/client/client';
import type { Budget } from './budget.contract';
import { periodAround } from './periods';

const WARNING_PERCENT = 80;

export function ceilingOf({
  limitCredits,
  extraCredits,
}: Pick<Budget, 'limitCredits' | 'extraCredits'>): number {
  return limitCredits + extraCredits;
}

/** Sets a budget's use, and what follows from it: the credits left and the warning. */
export function withUse(
  budget: Omit<Budget, 'usedCredits' | 'availableCredits'>,
  usedCredits: number,
): Budget {
  const ceiling = ceilingOf(budget);
  const warning = [100, WARNING_PERCENT].find((percent) => usedCredits * 100 >= ceiling * percent);
  return { ...budget, usedCredits, availableCredits: Math.max(0, ceiling - usedCredits), warning };
}

/** The budgets that a caller's purchases can count against. A series' budget covers only its jobs. */
export function applyingTo({
  workspaceId,
  userId,
  keyId,
  flowId,
}: Caller): Prisma.BudgetWhereInput {
  const ofKey = keyId ? [{ keyId }] : [];
  return {
    workspaceId,
    OR: [
      { userId: null, keyId: null, flowId: null },
      { userId },
      ...ofKey,
      { flowId: flowId ?? { not: null } },
    ],
  };
}

/** The budgets in force, each with its use in the period around `now`. */
export async function readBudgets(
  db: Queries,
  where: Prisma.BudgetWhereInput,
  now: Date,
): Promise<Budget[]> {
  const named = { select: { name: true } };
  const rows = await db.budget.findMany({
    where: { ...where, removedAt: null },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
    include: {
      workspace: named,
      user: named,
      key: named,
      flow: named,
      periods: { where: { startsAt: { lte: now } }, orderBy: { startsAt: 'desc' }, take: 1 },
    },
  });
  return rows.map(({ id, period, limitCredits, userId, keyId, flowId, ...row }) => {
    const { startsAt, endsAt } = periodAround(period, now);
    const {
      held = 0,
      spent = 0,
      extraCredits = 0,
    } = row.periods.find((one) => one.startsAt.getTime() === startsAt.getTime()) ?? {};
    const kind = userId ? 'member' : keyId ? 'key' : flowId ? 'series' : 'workspace';
    const { name } = row.user ?? row.key ?? row.flow ?? row.workspace;
    const target = {
      userId: userId ?? undefined,
      keyId: keyId ?? undefined,
      flowId: flowId ?? undefined,
    };
    return withUse(
      {
        budgetId: id,
        kind,
        name,
        ...target,
        period,
        limitCredits,
        extraCredits,
        heldCredits: held,
        resetsAt: endsAt?.toISOString(),
      },
      held + spent,
    );
  });
}

/** The id of a budget's row for the period around `now`, made if this is its first use. */
export async function openPeriod(
  tx: Queries,
  { budgetId, period }: Pick<Budget, 'budgetId' | 'period'>,
  now: Date,
): Promise<number> {
  const key = { budgetId, startsAt: periodAround(period, now).startsAt };
  return (
    await tx.budgetPeriod.upsert({
      where: { budgetId_startsAt: key },
      create: key,
      update: key,
      select: { id: true },
    })
  ).id;
}
