import type { Queries } from '@/lib/platform/database/connection';
import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_WALLET_CREDITS } from '@/lib/rules/limits';
import type { Balance } from './get-balance.contract';
import { lockWallet, transfer, type Entry } from './ledger';
import { creditsText } from './require-credits';

export interface Adjustment extends Entry {
  workspaceId: string;
  kind: 'grant' | 'revoke' | 'refund';
  requestId: string;
  reason: string;
}

/** The most credits that an adjustment may move, and the end of the sentence that says why. */
async function readMaximum(
  tx: Queries,
  { kind, jobId }: Adjustment,
  wallet: Balance,
): Promise<{ most: number; why: string }> {
  if (kind === 'revoke') return { most: wallet.available, why: 'are available' };
  if (kind === 'grant')
    return {
      most: MAX_WALLET_CREDITS - wallet.available - wallet.held - wallet.spent,
      why: 'a workspace can still be granted',
    };
  const { chargedCredits, refundedCredits } = await tx.job.findUniqueOrThrow({
    where: { id: jobId },
    select: { chargedCredits: true, refundedCredits: true },
  });
  return {
    most: chargedCredits - refundedCredits,
    why: 'were charged for this job and not yet refunded',
  };
}

/** Grants, revokes or refunds credits. The same requestId again changes nothing. */
export async function adjustCredits(tx: Queries, adjustment: Adjustment): Promise<Balance> {
  const { workspaceId, ...entry } = adjustment;
  const { kind, requestId, credits, reason, jobId = null } = entry;
  const wallet = await lockWallet(tx, workspaceId);
  const earlier = await tx.transfer.findUnique({
    where: { workspaceId_requestId: { workspaceId, requestId } },
  });
  if (earlier) {
    if (
      earlier.kind === kind &&
      earlier.credits === credits &&
      earlier.reason === reason &&
      earlier.jobId === jobId
    )
      return wallet;
    throw new AppError(
      'request_conflict',
      `The requestId ${requestId} was used for a different change of credits.`,
    );
  }
  const { most, why } = await readMaximum(tx, adjustment, wallet);
  if (credits > most)
    throw invalidField('credits', `is more than the ${creditsText(most)} that ${why}`);
  if (kind === 'refund' && jobId)
    await tx.job.updateMany({
      where: { id: jobId },
      data: { refundedCredits: { increment: credits } },
    });
  return transfer(tx, workspaceId, [entry]);
}
