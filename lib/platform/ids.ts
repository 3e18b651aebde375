import { hash, randomBytes } from 'node:crypto';
import type { IdPrefix } from '@/lib/rules/id-prefix';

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
