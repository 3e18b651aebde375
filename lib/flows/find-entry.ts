import { AppError } from '@/lib/platform/errors';
import { nameKey, quoteNames } from '@/lib/platform/names';
import type { Entry } from './flow.contract';

/** By `nameKey`. A name comes before an alias, and an alias that two share names neither. */
export function byNameOrAlias<One extends Entry>(entries: One[]): Map<string, One | undefined> {
  const byKey = new Map<string, One | undefined>();
  for (const entry of entries) {
    for (const key of new Set(entry.aliases.map(nameKey)))
      byKey.set(key, byKey.has(key) ? undefined : entry);
  }
  for (const entry of entries) byKey.set(nameKey(entry.name), entry);
  return byKey;
}

export function missingEntry(noun: string, which: string, entries: { name: string }[]): AppError {
  const names = entries.map(({ name }) => name);
  const known =
    names.length > 0 ? `The ${noun}s are ${quoteNames(names)}.` : `There are no ${noun}s yet.`;
  return new AppError('not_found', `There is no ${noun} ${which}. ${known}`, {
    next: `Use one of those, or add the ${noun} with save_flow, giving a name and a description.`,
  });
}
