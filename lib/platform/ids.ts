import { hash, randomBytes } from 'node:crypto';

type IdPrefix =
  | 'alert'
  | 'approval'
  | 'aud'
  | 'budget'
  | 'call'
  | 'character'
  | 'invitation'
  | 'conv'
  | 'episode'
  | 'err'
  | 'export'
  | 'flow'
  | 'img'
  | 'j'
  | 'key'
  | 'location'
  | 'outfit'
  | 'plan'
  | 'prop'
  | 'review'
  | 'scene'
  | 'season'
  | 'ses'
  | 'shot'
  | 'upload'
  | 'usr'
  | 'w'
  | 'ws';

/** Short, since agents copy ids by token: 80 random bits behind a prefix that names the kind. */
export function newId(prefix: IdPrefix): string {
  return `${prefix}_${randomBytes(10).toString('hex')}`;
}

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** Only tells one text from its own earlier wording, so it can be short. */
const WORDING_DIGEST_LENGTH = 12;

/** Most texts are blank, and a plan takes thousands of digests. */
const OF_BLANK = sha256('');

/** A hash of a text that ignores its spacing. */
export function wordingDigest(text: string): string {
  const whole = text ? sha256(text.normalize().trim().replace(/\s+/g, ' ')) : OF_BLANK;
  return whole.slice(0, WORDING_DIGEST_LENGTH);
}

/** A hash of a JSON value that ignores the order of keys, and keys left undefined. */
export function digestOf(value: unknown): string {
  return sha256(
    JSON.stringify(value, (_key, inner: unknown) =>
      inner && typeof inner === 'object' && !Array.isArray(inner)
        ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
        : inner,
    ),
  );
}
