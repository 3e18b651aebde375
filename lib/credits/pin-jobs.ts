import type { Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import type { Budget } from './budget.contract';
import { budgetAfter, countingAgainst, type Limits, type Price } from './limits';
import { ceilingOf, openPeriod } from './read-budgets';

/** A budget of 100 stops at 99 when jobs cost 3, so "cannot pay for another" counts as 100%. */
function percentsReached(after: Budget, cheapest: number): number[] {
  if (after.availableCredits < cheapest) return [80, 100];
  return after.warning ? [after.warning] : [];
}

/**
 * Records the budget periods that new jobs count against, and the alerts that they set off. Holding
 * their price then moves those periods' counters. A free job counts against no budget.
 */
export async function pinJobs(
  tx: Queries,
  { budgets, now }: Limits,
  jobs: (Price & { id: string })[],
): Promise<void> {
  for (const budget of budgets) {
    const counted = countingAgainst(budget, jobs).filter(({ priceCredits }) => priceCredits > 0);
    if (counted.length === 0) continue;
    const periodId = await openPeriod(tx, budget, now);
    const ceilingCredits = ceilingOf(budget);
    await tx.budgetHold.createMany({
      data: counted.map(({ id }) => ({ jobId: id, periodId, ceilingCredits })),
    });

    const after = budgetAfter(budget, counted);
    const reached = percentsReached(
      after,
      Math.min(...counted.map(({ priceCredits }) => priceCredits)),
    );
    if (reached.length === 0) continue;
    await tx.budgetAlert.createMany({
      data: reached.map((percent) => ({
        id: newId('alert'),
        periodId,
        percent,
        ceilingCredits,
        budget: after,
        sendAt: now,
      })),
      skipDuplicates: true,
    });
  }
}
