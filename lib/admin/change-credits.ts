import { adjustCredits, type Adjustment } from '@/lib/credits/adjust-credits';
import type { Balance } from '@/lib/credits/get-balance.contract';
import type { Platform } from '@/lib/platform/platform';

/** Commits a grant, a revocation or a refund, and tells whoever watches. */
export async function changeCredits(
  { db, events }: Platform,
  adjustment: Adjustment,
): Promise<Balance> {
  const balance = await db.$transaction((tx) => adjustCredits(tx, adjustment));
  events.publish(adjustment.workspaceId, { type: 'balance' });
  return balance;
}
