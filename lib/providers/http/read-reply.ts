import type { z } from 'zod';
import type { Refused, Rejected, Unknown } from '../provider';
import { moderated, rejected } from '../rejections';
import type { Reply } from './exchange';
import { parseJson } from './parse-json';

/** The reply's JSON, if it has that shape. */
export function parseReply<Schema extends z.ZodType>(
  reply: Reply,
  schema: Schema,
  base64Key?: string,
): z.output<Schema> | undefined {
  try {
    return schema.parse(parseJson(reply.body, base64Key));
  } catch {
    return undefined;
  }
}

const QUOTED_LENGTH = 400;

/** A provider's words, made fit to store and to show: short, printable, and without our key. */
export function quote(text: string, key?: string): string {
  const withoutKey = key ? text.replaceAll(key, '[key]') : text;
  return withoutKey
    .slice(0, QUOTED_LENGTH)
    .toWellFormed()
    .replace(/\p{Cc}+/gu, ' ')
    .trim();
}

export function unreadable(reply: Reply): Unknown {
  return {
    kind: 'unknown',
    reason: `The provider's answer (HTTP ${reply.status}) could not be read.`,
  };
}

/** An error in the vendor's own format, which shows that the vendor sent it and no gateway. */
export interface VendorError {
  /** Passed through `quote`. */
  message: string;
  meaning?: 'moderation' | 'no_credit' | 'bad_key';
  retryAfterMs?: number;
}

export function retryAfterMs(reply: Reply): number | undefined {
  const after = reply.header('retry-after') ?? '';
  const candidates = [
    Number.parseFloat(reply.header('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return candidates.find((ms) => Number.isFinite(ms) && ms >= 0);
}

const TOO_LARGE_TO_SEND = rejected(
  'provider_rejected',
  'The request is too large for the provider. Use fewer or smaller reference pictures.',
);

const SURELY_NOT_ACCEPTED = [400, 401, 402, 403, 404, 413, 422, 429];

/** What a reply other than 2xx means for a paid request. Whatever is not listed is `unknown`. */
export function classifyFailure(
  reply: Reply,
  error: VendorError | undefined,
): Refused | Rejected | Unknown {
  // It mostly comes from a proxy, as a page, and means that the body was not passed on.
  if (!error && reply.status === 413) return TOO_LARGE_TO_SEND;
  if (!error) return unreadable(reply);
  if (!SURELY_NOT_ACCEPTED.includes(reply.status)) {
    return {
      kind: 'unknown',
      reason: `The provider answered HTTP ${reply.status}: ${error.message}`,
    };
  }
  if (error.meaning === 'moderation') return moderated(error.message);
  if (error.meaning === 'no_credit' || reply.status === 402) {
    return rejected(
      'provider_no_credit',
      `The studio's account at the provider has no credit left: ${error.message}`,
    );
  }
  // Not quoted, since vendors repeat a part of the key in this message.
  if (error.meaning === 'bad_key' || reply.status === 401) {
    return rejected('provider_bad_key', "The provider did not accept the studio's key.");
  }
  if (reply.status === 429) {
    const reason = `The provider is limiting requests: ${error.message}`;
    return { kind: 'refused', reason, retryAfterMs: retryAfterMs(reply) ?? error.retryAfterMs };
  }
  return rejected('provider_rejected', `The provider rejected the request: ${error.message}`);
}
