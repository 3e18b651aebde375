import type { Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import type { Period } from './budget.contract';
import { databaseTime, lockWallet } from './ledger';
import { periodAround } from './periods';
import { openPeriod } from './read-budgets';

interface BudgetSetting {
  workspaceId: string;
  userId?: string;
  keyId?: string;
  flowId?: string;
  period: Period;
  limitCredits: number;
}

/**
 * Sets the one budget of that target and period, and returns its id. A new one counts what was
 * bought earlier in the period, so that removing and adding a budget resets nothing.
 */
export async function putBudget(
  tx: Queries,
  { limitCredits, ...target }: BudgetSetting,
): Promise<string> {
  const { workspaceId, period, userId = null, keyId = null, flowId = null } = target;
  const identity = { workspaceId, period, userId, keyId, flowId };
  await lockWallet(tx, workspaceId);
  const existing = await tx.budget.findFirst({ where: { ...identity, removedAt: null } });
  const now = await databaseTime(tx);
  if (existing) {
    await tx.budget.update({ where: { id: existing.id }, data: { limitCredits } });
    // Whoever lowers a limit means that figure, whatever was approved on top of the old one.
    if (limitCredits < existing.limitCredits || limitCredits === 0) {
      const where = { budgetId: existing.id, startsAt: periodAround(period, now).startsAt };
      await tx.budgetPeriod.updateMany({ where, data: { extraCredits: 0 } });
    }
    return existing.id;
  }

  const { id: budgetId } = await tx.budget.create({
    data: { ...identity, id: newId('budget'), limitCredits, createdAt: now },
  });
  const periodId = await openPeriod(tx, { budgetId, period }, now);
  await tx.$executeRaw`
    WITH pinned AS (
      INSERT INTO "BudgetHold" ("jobId", "periodId")
      SELECT id, ${periodId}::int FROM "Job"
      WHERE "workspaceId" = ${workspaceId} AND "createdAt" >= ${periodAround(period, now).startsAt}
        AND "priceCredits" > 0
        AND (${userId}::text IS NULL OR "userId" = ${userId})
        AND (${keyId}::text IS NULL OR "keyId" = ${keyId})
        AND (${flowId}::text IS NULL OR "flowId" = ${flowId})
      RETURNING "jobId"
    )
    UPDATE "BudgetPeriod" SET (held, spent) = (
      SELECT coalesce(sum(CASE WHEN kind = 'hold' THEN credits WHEN kind <> 'refund' THEN -credits END), 0),
             coalesce(sum(CASE kind WHEN 'capture' THEN credits WHEN 'refund' THEN -credits END), 0)
      FROM pinned JOIN "Transfer" USING ("jobId"))
    WHERE id = ${periodId}`;
  return budgetId;
}
