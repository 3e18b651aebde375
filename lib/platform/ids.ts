import { createHash, randomBytes } from 'node:crypto';

type IdPrefix =
  | 'alert'
  | 'approval'
  | 'aud'
  | 'budget'
  | 'call'
  | 'character'
  | 'invitation'
  | 'conv'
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
  | 'ses'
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
  return createHash('sha256').update(data).digest('hex');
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
