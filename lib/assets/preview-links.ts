import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Caller } from '@/lib/platform/caller';
import { isRecord } from '@/lib/platform/parse-input';
import type { Platform } from '@/lib/platform/platform';
import { mediumOfAsset } from './media';

const PREVIEW_SECONDS = 24 * 3600;
/** Expiry is rounded up to this, so that a link stays the same long enough to be cached. */
const ROUNDING_SECONDS = 6 * 3600;

/** `holder` is the id of the key, the connection or the person that the link was given to. */
function signature(secret: string, id: string, holder: string, expires: string): string {
  const mac = createHmac('sha256', secret).update(JSON.stringify(['link', id, holder, expires]));
  return mac.digest().subarray(0, 16).toString('hex');
}

export function signedQuery(secret: string, id: string, caller: Caller, expires: number): string {
  const holder = caller.keyId ?? caller.userId;
  return `holder=${holder}&expires=${expires}&signature=${signature(secret, id, holder, String(expires))}`;
}

/** Whom a link was given to. Nobody, if it has expired or we did not sign it. */
export function holderOf(secret: string, id: string, query: URLSearchParams): string | undefined {
  const [holder, expires] = [query.get('holder') ?? '', query.get('expires') ?? ''];
  const given = Buffer.from(query.get('signature') ?? '');
  const expected = Buffer.from(signature(secret, id, holder, expires));
  const isOurs = given.length === expected.length && timingSafeEqual(given, expected);
  return isOurs && Number(expires) > Date.now() / 1000 ? holder : undefined;
}

/** A file's address, which needs a key or a cookie until `signPreviews` has signed it. */
export function previewUrl({ url }: Platform, assetId: string): string {
  return `${url}/api/${mediumOfAsset(assetId).route}/${assetId}`;
}

/** Signs, in place, each `previewUrl` of an answer for the caller who is about to get it. */
export function signPreviews(platform: Platform, caller: Caller, answer: unknown): void {
  if (Array.isArray(answer)) for (const item of answer) signPreviews(platform, caller, item);
  else if (isRecord(answer)) {
    for (const value of Object.values(answer)) signPreviews(platform, caller, value);
    if (typeof answer.previewUrl !== 'string') return;
    const id = /\/api\/\w+\/([\w-]+)(\?|$)/.exec(answer.previewUrl)?.[1];
    if (!id) return;
    const until = Date.now() / 1000 + PREVIEW_SECONDS;
    const expires = Math.ceil(until / ROUNDING_SECONDS) * ROUNDING_SECONDS;
    answer.previewUrl = `${previewUrl(platform, id)}?${signedQuery(platform.secret, id, caller, expires)}`;
  }
}
