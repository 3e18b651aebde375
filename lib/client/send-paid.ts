import type { Budget, FailureAllowance } from '@/lib/credits/budget.contract';
import type { ErrorBody } from '@/lib/rules/errors';
import { hasCode } from './call';
import { isPassing, retryDelayMs } from './failures';

/** The studio can answer between the two halves of a double tap, which has no click count. */
export const DOUBLE_TAP_MS = 400;

/** After these, a person decides: a picture must not be bought long after the click. */
const QUIET_RETRIES = 2;

/** With a `budgetId`, it is that budget, or the wallet, that the failures have to fit. */
export type FailureLimit = Omit<FailureAllowance, 'resetsAt'> & {
  kind: 'failures';
  budgetId?: string;
};

/** What a 402 says. */
export interface Shortfall {
  needed: number;
  available: number;
  /** The limit in the way. None: the wallet. */
  budget?: Budget | FailureLimit;
}

/** Where a click that may cost credits stands, until the studio has taken or refused it. */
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
    if (!isPassing(error)) throw error;
    if (failures === QUIET_RETRIES) return { is: 'unanswered' };
    await new Promise((resolve) => setTimeout(resolve, retryDelayMs(failures)));
    return sendPaid(send, failures + 1);
  }
}
