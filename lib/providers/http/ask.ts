import type { z } from 'zod';
import { exchange, type HttpRequest, type Reply } from './exchange';
import { parseReply, retryAfterMs } from './read-reply';

const QUESTION_TIMEOUT_MS = 30_000;

export class AskedToWait extends Error {
  constructor(readonly waitMs: number) {
    super(`The provider asked for a pause of ${Math.ceil(waitMs / 1000)} seconds.`);
  }
}

/** A request that costs nothing. Unlike a paid one it simply throws, and can be made again. */
export async function ask(
  request: Omit<HttpRequest, 'timeoutMs'> & { timeoutMs?: number },
): Promise<Reply> {
  const reply = await exchange({ timeoutMs: QUESTION_TIMEOUT_MS, ...request });
  const waitMs = [429, 503].includes(reply.status) && retryAfterMs(reply);
  if (waitMs) throw new AskedToWait(waitMs);
  return reply;
}

/** Names neither the address nor the body, since either may hold a secret and this is logged. */
export function unexpected(reply: Reply): Error {
  return new Error(`The provider's answer (HTTP ${reply.status}) was not the expected one.`);
}

/** The JSON of a successful reply. Any other reply is thrown. */
export function expectReply<Schema extends z.ZodType>(
  reply: Reply,
  schema: Schema,
): z.output<Schema> {
  const answer = reply.status < 300 ? parseReply(reply, schema) : undefined;
  if (answer === undefined) throw unexpected(reply);
  return answer;
}
