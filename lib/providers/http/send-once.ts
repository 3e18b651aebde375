import type { Refused, Unknown } from '../provider';
import { NeverConnected } from './agents';
import { describeFault } from './describe-fault';
import { exchange, ReplyTooLarge, ReplyTooLate, type HttpRequest, type Reply } from './exchange';
import type { Server } from './server';

/** Without this header, LiteLLM buys again whatever fails behind it. Other servers ignore the header. */
const NO_GATEWAY_RETRIES = { 'x-litellm-num-retries': '0' };

/** Sends a POST exactly once, and says what is known about its fate. */
export async function sendOnce(
  server: Server,
  request: Omit<HttpRequest, 'method'>,
): Promise<Reply | Refused | Unknown> {
  try {
    return await exchange(server, {
      ...request,
      method: 'POST',
      headers: { ...request.headers, ...NO_GATEWAY_RETRIES },
    });
  } catch (error) {
    if (error instanceof NeverConnected)
      return { kind: 'refused', cause: 'unreachable', reason: error.message };
    if (error instanceof ReplyTooLarge || error instanceof ReplyTooLate)
      return { kind: 'unknown', reason: error.message };
    return {
      kind: 'unknown',
      reason: `The connection to the provider broke: ${describeFault(error)}.`,
    };
  }
}
