import { z } from 'zod';
import type { Refused, Rejected, Unknown } from '../provider';
import { BAD_KEY, failedAtProvider, moderated, noCredit, rejected } from '../rejections';
import type { Reply } from './exchange';
import { waitInHeaders, waitInWords } from './read-wait';

/** A picture that was paid for must not be lost over a field beside it that changed its shape. */
export const words = z.string().optional().catch(undefined);

/** The reply's JSON, if it has that shape. */
export function parseReply<Schema extends z.ZodType>(
  reply: Reply,
  schema: Schema,
): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(reply.body.toString()));
  } catch {
    return undefined;
  }
}

const QUOTED_LENGTH = 400;

/** A provider's words, made fit to store and to show: short, printable, and without our secrets. */
export function quote(text: string, secrets: string[]): string {
  return secrets
    .reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text)
    .slice(0, QUOTED_LENGTH)
    .toWellFormed()
    .replace(/\p{Cc}+/gu, ' ')
    .trim();
}

/** A reply that proves nothing either way. */
export function inDoubt(reply: Reply, error?: VendorError): Unknown {
  const reason = error
    ? `The provider answered HTTP ${reply.status}: ${error.message}`
    : `The provider's answer (HTTP ${reply.status}) could not be read.`;
  return { kind: 'unknown', reason };
}

/** An error in the vendor's own format, which shows that the vendor sent it and no gateway. */
export interface VendorError {
  /** Passed through `quote`. */
  message: string;
  /** `busy` and `unbilled` are for a 5xx that the vendor is known not to bill. */
  meaning?: 'moderation' | 'no_credit' | 'bad_key' | 'too_large' | 'busy' | 'unbilled';
  retryAfterMs?: number;
}

const TOO_LARGE_TO_SEND = rejected(
  'provider_rejected',
  'The request is too large for the provider. Use fewer or smaller reference pictures.',
);

const SURELY_NOT_ACCEPTED = [400, 402, 403, 404, 413, 422, 429];

function askedToWait(cause: 'rate_limit' | 'busy', reply: Reply, error: VendorError): Refused {
  const state = cause === 'busy' ? 'overloaded' : 'limiting requests';
  return {
    kind: 'refused',
    cause,
    reason: `The provider is ${state}: ${error.message}`,
    // From the whole body, since the quoted message may be cut before it.
    retryAfterMs: waitInHeaders(reply) ?? error.retryAfterMs ?? waitInWords(reply.body.toString()),
  };
}

/** The rejections that an error's own words settle, and not its status. */
export function rejectionFor({ meaning, message }: VendorError): Rejected | undefined {
  if (meaning === 'moderation') return moderated(message);
  if (meaning === 'no_credit') return noCredit(message);
  return meaning === 'bad_key' ? BAD_KEY : undefined;
}

/** What a reply other than 2xx means for a paid request. Whatever is not listed is `unknown`. */
export function classifyFailure(
  reply: Reply,
  error: VendorError | undefined,
): Refused | Rejected | Unknown {
  // Whoever asks for a key, the vendor or a proxy before it, has passed nothing on.
  if (reply.status === 401) return BAD_KEY;
  // It mostly comes from a proxy, as a page, and means that the body was not passed on.
  if (!error && reply.status === 413) return TOO_LARGE_TO_SEND;
  if (!error) return inDoubt(reply);
  if (error.meaning === 'busy') return askedToWait('busy', reply, error);
  if (error.meaning === 'unbilled')
    return { ...failedAtProvider(error.message), mayBeBilled: false };
  if (!SURELY_NOT_ACCEPTED.includes(reply.status)) return inDoubt(reply, error);
  const known = rejectionFor(error);
  if (known) return known;
  if (reply.status === 402) return noCredit(error.message);
  if (reply.status === 429 && error.meaning !== 'too_large')
    return askedToWait('rate_limit', reply, error);
  return rejected('provider_rejected', `The provider rejected the request: ${error.message}`);
}
