import { AppError } from '@/lib/rules/errors';
import {
  MAX_ALIASES,
  MAX_DESCRIPTION_LENGTH,
  MAX_LIST_ENTRIES,
  MAX_NAME_LENGTH,
} from '@/lib/rules/limits';
import { nameKey, NameMap, quoteNames } from '@/lib/rules/names';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import { LISTS, type FoundEntry } from './reading';

const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f\u00ad\u200b\ufeff]/g;
/** Enough of an overlong name to find it in the file. */
const QUOTED_LENGTH = 30;

export function tidyText(text: string): string {
  return text.toWellFormed().replace(INVISIBLE, '').replace(/\r\n?/g, '\n').normalize().trim();
}

export function tidyName(name: string): string {
  return tidyText(name).replace(/\s+/g, ' ');
}

/** Each name once, in its first spelling, and never the entry's own. */
export function distinctAliases(name: string, aliases: string[]): string[] {
  const seen = new Set([nameKey(name), '']);
  return aliases
    .filter(
      (alias) =>
        alias.length <= MAX_NAME_LENGTH && !seen.has(nameKey(alias)) && seen.add(nameKey(alias)),
    )
    .slice(0, MAX_ALIASES);
}

/** A warning about some names, or none if there are none. */
export function warningAbout(names: string[], what: string): string[] {
  return names.length > 0 ? [`${what}: ${quoteNames(names)}.`] : [];
}

function groupByName(entries: FoundEntry[]): [FoundEntry, ...FoundEntry[]][] {
  const groups = new NameMap<FoundEntry[]>();
  return entries.flatMap((entry) => {
    const key = `${entry.list}:${entry.name}`;
    if (groups.get(key)?.push(entry)) return [];
    const group: [FoundEntry] = [entry];
    groups.set(key, group);
    return [group];
  });
}

/** Makes of what a reader found something that can be saved: once each, and within the limits. */
export function tidyEntries(found: FoundEntry[]): { entries: FoundEntry[]; warnings: string[] } {
  const named = found.map((entry) => ({ ...entry, name: tidyName(entry.name) }));
  const overlong = named.filter(({ name }) => name.length > MAX_NAME_LENGTH);
  const groups = groupByName(named.filter(({ name }) => name && name.length <= MAX_NAME_LENGTH));
  for (const list of LISTS) {
    if (groups.filter(([first]) => first.list === list).length <= MAX_LIST_ENTRIES) continue;
    const limit = `${MAX_LIST_ENTRIES.toLocaleString('en')} ${list}`;
    throw new AppError('too_large', `The file is over the limit of ${limit}.`);
  }

  const [joined, shortened]: [string[], string[]] = [[], []];
  const entries = groups.map((group) => {
    const [first] = group;
    const texts = new Set(group.map(({ description }) => tidyText(description)).filter(Boolean));
    const description = [...texts].join('\n');
    if (texts.size > 1) joined.push(first.name);
    if (description.length > MAX_DESCRIPTION_LENGTH) shortened.push(first.name);
    return {
      ...first,
      aliases: distinctAliases(
        first.name,
        group.flatMap(({ aliases }) => aliases.map(tidyName)),
      ),
      outfits: distinctAliases(
        EVERYDAY,
        group.flatMap(({ outfits = [] }) => outfits.map(tidyName)),
      ),
      description: description.slice(0, MAX_DESCRIPTION_LENGTH).toWellFormed(),
    };
  });
  const warnings = [
    ...warningAbout(
      overlong.map(({ name }) => `${name.slice(0, QUOTED_LENGTH).toWellFormed()}…`),
      `Left out, because a name has at most ${MAX_NAME_LENGTH} characters`,
    ),
    ...warningAbout(joined, 'Listed more than once, so their descriptions were joined'),
    ...warningAbout(
      shortened,
      `Descriptions cut to the limit of ${MAX_DESCRIPTION_LENGTH.toLocaleString('en')} characters`,
    ),
  ];
  return { entries, warnings };
}
