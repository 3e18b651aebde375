import { isRecord } from '@/lib/platform/parse-input';
import { holdsAssets } from '@/lib/rules/asset-fields';

/** An asset's own record, and a receipt's references, call theirs `uri`. */
const holdsUris = (field: string): boolean => field === 'uri' || holdsAssets(field);

/** A copy of a record with each uri replaced. One that becomes empty leaves its list. */
export function replaceUris<Value>(value: Value, replace: (uri: string) => string): Value {
  function copy(inner: unknown, field: string): unknown {
    if (typeof inner === 'string') return inner && holdsUris(field) ? replace(inner) : inner;
    if (Array.isArray(inner)) {
      const items = inner.map((item) => copy(item, field));
      return holdsUris(field) ? items.filter(Boolean) : items;
    }
    // These are digests, whatever their fields are called.
    if (!isRecord(inner) || field === 'inputs') return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, item]) => [key, copy(item, key)]));
  }
  return copy(value, '') as Value;
}

export function urisIn(value: unknown): Set<string> {
  const uris = new Set<string>();
  replaceUris(value, (uri) => (uris.add(uri), uri));
  return uris;
}
