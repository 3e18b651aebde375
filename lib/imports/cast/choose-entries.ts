import { invalidField } from '@/lib/rules/errors';
import { NameMap, quoteNames } from '@/lib/rules/names';
import type { ImportInput } from '../import-file.contract';
import { KINDS, type FoundEntry, type Reading } from '../reading';
import { tidyName, warningAbout } from '../tidy-entries';

/** What the series and the earlier drafts of a script have settled. */
export interface Settled {
  isInSeries: (found: FoundEntry) => boolean;
  skipped: string[];
}

const NOTHING_SETTLED: Settled = { isInSeries: () => false, skipped: [] };

export function among(names: string[]): (name: string) => boolean {
  const known = new NameMap(names.map((name) => [tidyName(name), true]));
  return (name) => known.get(tidyName(name)) ?? false;
}

/** Tells a character from a place of the same name. */
export const withKind = ({ list, name }: Pick<FoundEntry, 'list' | 'name'>): string =>
  `${KINDS[list]}: ${name}`;

/** Whether an entry is one of these names, each with or without its kind. */
export function named(names: string[]): (found: FoundEntry) => boolean {
  const has = among(names);
  return (found) => has(found.name) || has(withKind(found));
}

const namesOf = (entries: FoundEntry[]): string[] => entries.map(({ name }) => name);

const bothNamesOf = (entries: FoundEntry[]): string[] =>
  entries.flatMap((found) => [found.name, withKind(found)]);

export interface Chosen {
  /** With only the entries that are to be saved. */
  reading: Reading;
  /** The names that the next draft should leave out. */
  skipped: string[];
  /** The names that are added only because the caller asked. */
  accepted: string[];
}

/** What an earlier draft skipped is `suggested`, so that `accept` can still add it. */
export function chooseEntries(
  reading: Reading,
  { skip = [], accept = [], castAs = {} }: Pick<ImportInput, 'skip' | 'accept' | 'castAs'>,
  { isInSeries, skipped: earlier }: Settled = NOTHING_SETTLED,
): Chosen {
  const { entries, suggested = [], leftOut = [], warnings } = reading;
  const all = [...entries, ...suggested];
  const cast = Object.entries(castAs).flat();
  const [isSkipped, wasSkipped] = [named(skip), named(earlier)];
  const isWanted = named([
    ...accept,
    ...cast.map((name) => withKind({ list: 'characters', name })),
  ]);

  const inBoth = [...accept, ...cast].filter(among(skip));
  const both = inBoth.length > 0 ? inBoth : namesOf(all.filter(isWanted).filter(isSkipped));
  if (both.length > 0)
    throw invalidField('skip', `names ${quoteNames(both)}, as accept or castAs does too.`);

  const isChosen = (found: FoundEntry): boolean => isWanted(found) || isInSeries(found);
  const skippedAgain = entries.filter(
    (found) => wasSkipped(found) && !isSkipped(found) && !isChosen(found),
  );
  const offered = new Set([...skippedAgain, ...suggested.filter((found) => !isChosen(found))]);
  const rest = all.filter((found) => !isSkipped(found));
  const kept = rest.filter((found) => !offered.has(found));
  const skipped = all.filter(isSkipped);
  const isKept = among(bothNamesOf(kept));
  const optional = [...suggested, ...entries.filter(wasSkipped)];
  return {
    accepted: namesOf(optional.filter((found) => isKept(withKind(found)) && !isInSeries(found))),
    skipped: [...new Set([...earlier, ...[...skipped, ...skippedAgain].map(withKind)])].filter(
      (name) => !isKept(name),
    ),
    reading: {
      ...reading,
      entries: kept,
      suggested: rest.filter((found) => offered.has(found)),
      leftOut: [
        ...leftOut,
        ...skipped.map(({ name, aliases, description }) => ({
          text: [[name, ...aliases].join(', '), description].filter(Boolean).join(': '),
          reason: 'It was skipped, so it is not added to the series.',
        })),
      ],
      warnings: [
        ...warnings,
        ...warningAbout(
          [...new Set(namesOf(skippedAgain))],
          'Not added, because an earlier draft skipped them',
        ),
      ],
    },
  };
}

/**
 * Refuses to accept what the file does not have, and warns of skipping it. `others` are what it
 * holds besides its entries: each with the name that is offered, if one is, and all that it goes by.
 */
export function checkNames(
  { entries, suggested = [] }: Reading,
  { skip = [], accept = [] }: Pick<ImportInput, 'skip' | 'accept'>,
  others: { offered?: string; names: string[] }[] = [],
): string[] {
  const isInFile = among([
    ...bothNamesOf([...entries, ...suggested]),
    ...others.flatMap(({ names }) => names),
  ]);
  const unknown = accept.filter((name) => !isInFile(name));
  const offered = [...namesOf(suggested), ...others.flatMap((one) => one.offered ?? [])];
  if (unknown.length > 0)
    throw invalidField(
      'accept',
      `names ${quoteNames(unknown)}, but the file suggests ${quoteNames(offered) || 'nobody'}.`,
    );
  // One list of names may serve each draft of a script, so this is no error.
  return warningAbout(
    skip.filter((name) => !isInFile(name)),
    'Named in skip, but not in the file',
  );
}
