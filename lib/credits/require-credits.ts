import { AppError } from '@/lib/platform/errors';
import type { Balance } from './get-balance.contract';

export function creditsText(credits: number): string {
  return `${credits.toLocaleString('en')} credit${credits === 1 ? '' : 's'}`;
}

/** Call it with the wallet locked, or two callers could both pass. */
export function requireCredits(url: string, { available, held }: Balance, needed: number): void {
  if (needed <= available) return;
  const topUpUrl = `${url}/credits`;
  const heldNote = held > 0 ? ` (${held.toLocaleString('en')} more held for open jobs)` : '';
  throw new AppError(
    'insufficient_credits',
    `This needs ${creditsText(needed)} and the workspace has ${available.toLocaleString('en')}${heldNote}. Nothing was bought.`,
    {
      needed,
      available,
      topUpUrl,
      next: `Ask an administrator to add credits at ${topUpUrl}, then repeat this call with the same requestId.`,
    },
  );
}
