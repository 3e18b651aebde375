import { messageOf, systemCode } from '@/lib/platform/errors';
import { exchange, ReplyTooLarge, ReplyTooLate, type HttpRequest, type Reply } from './exchange';
import type { Refused, Unknown } from './provider';

/** Failures from before any byte of the request left this machine. */
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_CERT_ALTNAME_INVALID|ERR_SSL_WRONG_VERSION_NUMBER|UNABLE_TO_\w+|CERT_\w+|\w*SELF_SIGNED_CERT\w*)$/;

/** Sends a POST exactly once, and says what is known about its fate. */
export async function sendOnce(
  request: Omit<HttpRequest, 'method'>,
): Promise<Reply | Refused | Unknown> {
  try {
    return await exchange({ ...request, method: 'POST' });
  } catch (error) {
    if (error instanceof ReplyTooLarge || error instanceof ReplyTooLate)
      return { kind: 'unknown', reason: error.message };
    const code = systemCode(error) ?? messageOf(error);
    return NEVER_CONNECTED.test(code)
      ? { kind: 'refused', reason: `The provider could not be reached (${code}).` }
      : { kind: 'unknown', reason: `The connection to the provider broke (${code}).` };
  }
}
