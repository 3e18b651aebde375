import { hasCode } from './call';
import { isPassing, retryDelayMs } from './failures';

/** The studio can answer between the two halves of a double tap, which has no click count. */
export const DOUBLE_TAP_MS = 400;

/** After these, a person decides: a picture must not be bought long after the click. */
const QUIET_RETRIES = 2;

/** Where a click that may cost credits stands, until the studio has taken or refused it. */
export type PaidState =
  { is: 'sending' } | { is: 'unanswered' } | { is: 'short'; needed: number; available: number };

/** Sends a request that is safe to repeat. Undefined once it is taken; a refusal is thrown. */
export async function sendPaid(
  send: () => Promise<unknown>,
  failures = 0,
): Promise<PaidState | undefined> {
  try {
    await send();
    return undefined;
  } catch (error) {
    if (hasCode(error, 'insufficient_credits')) {
      const { needed, available } = error.body;
      return { is: 'short', needed: Number(needed), available: Number(available) };
    }
    if (!isPassing(error)) throw error;
    if (failures === QUIET_RETRIES) return { is: 'unanswered' };
    await new Promise((resolve) => setTimeout(resolve, retryDelayMs(failures)));
    return sendPaid(send, failures + 1);
  }
}
