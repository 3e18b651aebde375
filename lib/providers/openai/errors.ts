import { z } from 'zod';
import type { Reply } from '../http/exchange';
import { parseReply, quote, type VendorError } from '../http/read-reply';

const errorSchema = z.object({
  error: z.union([
    z.object({ message: z.string(), type: z.unknown().optional(), code: z.unknown().optional() }),
    // Other servers that speak this format give only the words.
    z.string().transform((message) => ({ message, type: undefined, code: undefined })),
  ]),
});

interface Signs {
  meaning: VendorError['meaning'];
  /** As the error's code or type. LiteLLM replaces both, so they are sought in the whole reply. */
  names: RegExp;
  /** Often LiteLLM passes on nothing but the message. */
  words?: RegExp;
}

const SIGNS: Signs[] = [
  {
    meaning: 'moderation',
    names:
      /\b(moderation_blocked|content_policy_violation|content_filter|ContentPolicyViolationError)\b/,
    words: /\bsafety system\b/i,
  },
  {
    meaning: 'no_credit',
    names:
      /\b(insufficient_quota|credit_balance_exhausted|billing_hard_limit_reached|(organization|project)_(spend|usage)_limit_exceeded|budget_exceeded)\b/,
    // Google words a mere rate limit as OpenAI words an empty account, but adds its status.
    words:
      /exceeded your current quota(?![^]*RESOURCE_EXHAUSTED)|no credits? (is left|remaining)|credit balance|prepayment credits|billing hard limit|\bspend(ing)? (limit|cap)\b|budget has been exceeded/i,
  },
  // What LiteLLM without a database says, as a 400, to any key but its own.
  { meaning: 'bad_key', names: /\bno_db_connection\b/ },
];

/** A 429 for a request that alone is over the limit for a minute. */
const NEVER_FITS = /\brequest too large\b/i;

/** An error of OpenAI, or of a server or gateway that speaks its format. */
export function openAiError(reply: Reply, secrets: string[]): VendorError | undefined {
  const error = parseReply(reply, errorSchema)?.error;
  if (!error) return undefined;
  const body = reply.body.toString();
  const sign = SIGNS.find(({ names, words }) => names.test(body) || words?.test(error.message));
  const meaning = sign?.meaning ?? (NEVER_FITS.test(error.message) ? 'too_large' : undefined);
  return { message: quote(error.message, secrets), meaning };
}
