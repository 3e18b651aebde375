// The characters, places, props and outfits of a preview, as rows that stay put while they are ticked.
import type { ImportedEntry, ImportResult, Suggestion } from '@/lib/imports/import-file.contract';
import type { Choices } from './use-preview';

export interface EntryRow extends Suggestion {
  /** What the import does with it. Nothing, while it is skipped or only suggested. */
  entry?: ImportedEntry;
  /** How it is unticked or ticked. What is in the series already stays there either way. */
  choice?: 'skip' | 'accept';
}

/** As `skip` and `accept` name it, so that a place of the same name is not unticked with it. */
export const keyOf = ({ kind, character, name }: EntryRow): string =>
  [kind, character, name].filter(Boolean).join(': ');

function rowsOf(result: ImportResult): EntryRow[] {
  const isList = result.kind === 'cast_list';
  const hasChoice = isList || result.episodes !== undefined;
  const listed = (kind: EntryRow['kind'], entries: ImportedEntry[]): EntryRow[] =>
    entries.map((entry) => {
      const { name, visualDescription, change } = entry;
      const maySkip = hasChoice && (change === 'added' || (isList && change === 'updated'));
      return { kind, name, visualDescription, entry, choice: maySkip ? 'skip' : undefined };
    });
  return [
    ...listed('character', result.characters),
    ...listed('location', result.locations),
    ...listed('prop', result.props),
    ...(result.outfits ?? []).map((one): EntryRow => ({
      ...one,
      kind: 'outfit',
      choice: 'accept',
      entry: { ...one, aliases: [], change: 'added' },
    })),
    ...result.suggested.map((one): EntryRow => ({ ...one, choice: 'accept' })),
  ];
}

/** A result no longer lists a skipped name, and lists an accepted one among the speakers. */
export function rowsAfter(earlier: EntryRow[], result: ImportResult, choices: Choices): EntryRow[] {
  const { skip = [], accept = [], castAs = {} } = choices;
  if (skip.length + accept.length + Object.keys(castAs).length === 0) return rowsOf(result);
  const fresh = new Map(rowsOf(result).map((row) => [keyOf(row), row]));
  const kept = earlier.flatMap((row) => {
    const now = fresh.get(keyOf(row));
    fresh.delete(keyOf(row));
    if (now) return { ...now, choice: row.choice ?? now.choice };
    return skip.includes(keyOf(row)) ? { ...row, entry: undefined } : [];
  });
  return [...kept, ...fresh.values()];
}

export function isTicked(row: EntryRow, { skip, accept }: Choices): boolean {
  const key = keyOf(row);
  return row.choice === 'accept' ? Boolean(accept?.includes(key)) : !skip?.includes(key);
}

export const withoutOutfitsOf = (character: string, accept: string[] = []): string[] =>
  accept.filter((key) => !key.startsWith(`outfit: ${character}: `));

export function withTick(row: EntryRow, tick: boolean, choices: Choices): Choices {
  const { kind, name, choice } = row;
  const { skip = [], accept = [], castAs = {} } = choices;
  const listed = (names: string[], isIn: boolean): string[] => [
    ...names.filter((one) => one !== keyOf(row)),
    ...(isIn ? [keyOf(row)] : []),
  ];
  return {
    ...choices,
    skip: listed(skip, choice === 'skip' && !tick),
    // An outfit goes with the character who wears it.
    accept: listed(
      kind === 'character' && !tick ? withoutOutfitsOf(name, accept) : accept,
      choice === 'accept' && tick,
    ),
    // Nobody can stay joined to someone who is left out.
    castAs: Object.fromEntries(
      Object.entries(castAs).filter((pair) => kind !== 'character' || !pair.includes(name)),
    ),
  };
}
