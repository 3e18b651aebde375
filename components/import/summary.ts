import { countOf } from '@/lib/client/format';
import type { ImportedEntry, ImportResult } from '@/lib/imports/import-file.contract';

export interface EntriesOfKind {
  noun: string;
  entries: ImportedEntry[];
}

export function listsOf(result: ImportResult): EntriesOfKind[] {
  return [
    { noun: 'character', entries: result.characters },
    { noun: 'location', entries: result.locations },
    { noun: 'prop', entries: result.props },
  ].filter(({ entries }) => entries.length > 0);
}

const isSaved = ({ change }: Pick<ImportedEntry, 'change'>): boolean =>
  change === 'added' || change === 'updated';

const savedIn = (result: ImportResult): { noun: string; count: number }[] =>
  [{ noun: 'episode', entries: result.episodes ?? [] }, ...listsOf(result)]
    .map(({ noun, entries }) => ({ noun, count: entries.filter(isSaved).length }))
    .filter(({ count }) => count > 0);

export function changedIn(result: ImportResult): number {
  return savedIn(result).reduce((sum, { count }) => sum + count, 0);
}

/** "3 characters and 1 prop", of those that are added or updated. */
export function summaryOf(result: ImportResult): string {
  const counts = savedIn(result).map(({ noun, count }) => countOf(count, noun));
  return new Intl.ListFormat('en-GB').format(counts);
}
