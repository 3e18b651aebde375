import { sha256 } from '@/lib/platform/ids';

/** A digest is compared only with an earlier one of the same field, so it can be short. */
const WORDING_DIGEST_LENGTH = 12;

/** Most texts are blank, and a plan takes thousands of digests. */
const OF_BLANK = sha256('');

/** A hash of a text that ignores its spacing. */
export function wordingDigest(text: string): string {
  const whole = text ? sha256(text.normalize().trim().replace(/\s+/g, ' ')) : OF_BLANK;
  return whole.slice(0, WORDING_DIGEST_LENGTH);
}
