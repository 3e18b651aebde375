import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Platform } from '@/lib/platform/platform';

const VALID_SECONDS = 24 * 3600;
/** Expiry is rounded up to this, so that a link stays the same long enough to be cached. */
const ROUNDING_SECONDS = 6 * 3600;

function signature(secret: string, assetId: string, expires: string): string {
  const mac = createHmac('sha256', secret).update(`preview:${assetId}:${expires}`);
  return mac.digest().subarray(0, 16).toString('hex');
}

export function signedQuery(secret: string, id: string, expires: number): string {
  return `expires=${expires}&signature=${signature(secret, id, String(expires))}`;
}

export function previewUrl({ url, secret }: Platform, assetId: string): string {
  const until = Date.now() / 1000 + VALID_SECONDS;
  const expires = Math.ceil(until / ROUNDING_SECONDS) * ROUNDING_SECONDS;
  return `${url}/api/images/${assetId}?${signedQuery(secret, assetId, expires)}`;
}

/** The seconds for which a link is still good; none for one that we did not sign. */
export function secondsLeft(secret: string, assetId: string, query: URLSearchParams): number {
  const expires = query.get('expires') ?? '';
  const given = Buffer.from(query.get('signature') ?? '');
  const expected = Buffer.from(signature(secret, assetId, expires));
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return 0;
  return Math.max(0, Math.floor(Number(expires) - Date.now() / 1000));
}
