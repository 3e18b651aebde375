import { invalidField } from '../errors';
import { randomHex } from '../random-hex';
import type { ListShape } from './document-shape';

/** An id in the studio's own form, which a browser can choose too. */
export function newEntryId(noun: ListShape['noun'] | 'episode'): string {
  return `${noun}_${randomHex(10)}`;
}

/** Other code tells an entry's kind by its id, and history builds its keys from ids. */
export function requireEntryId(noun: ListShape['noun'], id: string): string {
  if (new RegExp(`^${noun}_[0-9a-f]{20}$`).test(id)) return id;
  throw invalidField('newIds', `${id} must be "${noun}_" and 20 lower-case hex digits`);
}

export function takenId(id: string): Error {
  return invalidField('newIds', `${id} is in use already`);
}
