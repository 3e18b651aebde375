import { countOf } from '@/lib/client/format';
import type { ImportedEntry, ImportResult } from '@/lib/imports/import-file.contract';

export function listsOf(result: ImportResult): { noun: string; entries: ImportedEntry[] }[] {
  return [
    { noun: 'character', entries: result.characters },
    { noun: 'location', entries: result.locations },
    { noun: 'prop', entries: result.props },
  ].filter(({ entries }) => entries.length > 0);
}

const isSaved = ({ change }: ImportedEntry): boolean => change === 'added' || change === 'updated';

export function changedIn(result: ImportResult): number {
  return listsOf(result).flatMap(({ entries }) => entries.filter(isSaved)).length;
}

/** "3 characters and 1 prop", of those that are added or updated. */
export function summaryOf(result: ImportResult): string {
  const counts = listsOf(result).flatMap(({ noun, entries }) => {
    const { length } = entries.filter(isSaved);
    return length > 0 ? countOf(length, noun) : [];
  });
  return new Intl.ListFormat('en-GB').format(counts);
}
