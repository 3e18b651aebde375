import type { Budget, FailureAllowance } from '@/lib/credits/budget.contract';
import type { ErrorBody } from '@/lib/rules/errors';
import { hasCode } from './call';
import { isTransient, retryDelayMs } from './failures';

/** The studio can answer between the two halves of a double tap, which has no click count. */
export const DOUBLE_TAP_MS = 400;

/**
 * After this many automatic retries the person decides: nothing may be bought long after the click.
 */
const QUIET_RETRIES = 2;

/** The limit on billed failures. With a `budgetId`, they have to fit that budget, or the wallet. */
export type FailureLimit = Omit<FailureAllowance, 'resetsAt'> & {
  kind: 'failures';
  budgetId?: string;
};

/** What a 402 says. */
export interface Shortfall {
  needed: number;
  available: number;
  /** The limit that refused the purchase. Absent when it was the wallet. */
  budget?: Budget | FailureLimit;
}

/** The state of a request that may cost credits, until the studio has accepted or refused it. */
export type PaidState = { is: 'sending' } | { is: 'unanswered' } | ({ is: 'short' } & Shortfall);

/** Sends a request that is safe to repeat. Undefined once it is taken; a refusal is thrown. */
export async function sendPaid(
  send: () => Promise<unknown>,
  failures = 0,
): Promise<PaidState | undefined> {
  try {
    await send();
    return undefined;
  } catch (error) {
    if (hasCode(error, 'insufficient_credits') || hasCode(error, 'budget_exceeded')) {
      const { needed, available, budget } = error.body as ErrorBody & Shortfall;
      return { is: 'short', needed, available, budget };
    }
    if (!isTransient(error)) throw error;
    if (failures === QUIET_RETRIES) return { is: 'unanswered' };
    await new Promise((resolve) => setTimeout(resolve, retryDelayMs(failures)));
    return sendPaid(send, failures + 1);
  }
}
