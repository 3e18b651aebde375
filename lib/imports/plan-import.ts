import { MAX_ALIASES, MAX_SOURCE_IMAGES } from '@/lib/rules/limits';
import { findByName, nameKey, NameMap } from '@/lib/rules/names';
import { applyPatch } from '@/lib/rules/patches/apply-patch';
import { FLOW_SHAPE } from '@/lib/rules/patches/document-shape';
import { SPACESUIT } from '@/lib/rules/wardrobe';
import type { Entry, Flow, Outfit } from '@/lib/series/flow.contract';
import { validateFlow } from '@/lib/series/validate-flow';
import type { ImportedEntry } from './import-file.contract';
import { LISTS, type FoundEntry } from './reading';
import { distinctAliases, tidyName } from './tidy-entries';

export interface Match {
  found: FoundEntry;
  /** Who that is in the series, unless they are new. */
  entry?: Entry & { outfits?: Outfit[] };
  /** The file has the name that the entry had before a rename. */
  byFormerName?: boolean;
  /** The name of another of the file who is new, and whom this is only another name for. */
  joinedTo?: string;
}

/** By name, and else by an alias that only one entry has, such as its name before a rename. */
export function matchEntries(flow: Flow, all: FoundEntry[]): Match[] {
  return LISTS.flatMap((list) => {
    const listed = all.filter((found) => found.list === list);
    const names = new Set(listed.map(({ name }) => nameKey(name)));
    // A list's names have single spaces, where the series' may not.
    const byName = new NameMap<Entry>([
      ...flow[list].map((entry) => [tidyName(entry.name), entry] as const),
      ...flow[list].map((entry) => [entry.name, entry] as const),
    ]);
    const named = new Set(listed.map(({ name }) => byName.get(name)));
    const byAlias = new Map<string, Entry | undefined>();
    for (const entry of flow[list].filter((one) => !named.has(one))) {
      // Two rows must never land on one entry.
      const key = entry.aliases.map(nameKey).find((one) => names.has(one) && !byName.get(one));
      if (key) byAlias.set(key, byAlias.has(key) ? undefined : entry);
    }
    return listed.map((found) => ({
      found,
      entry: byName.get(found.name) ?? byAlias.get(nameKey(found.name)),
    }));
  });
}

/** Only what differs. A blank in the file clears nothing, and lists only grow. */
function changesTo({ found, entry }: Match, pictureUri: string | undefined): object {
  const { name, aliases, visualDescription, sourceImageUris } = {
    name: found.name,
    aliases: [],
    visualDescription: '',
    sourceImageUris: [],
    ...entry,
  };
  const known = new Set(aliases.map(nameKey));
  const added = distinctAliases(name, [...aliases, ...found.aliases]).filter(
    (alias) => !known.has(nameKey(alias)),
  );
  const { description } = found;
  const outfits = [
    ...(found.outfits ?? []).map((one) => ({ name: one })),
    ...(found.describedOutfits ?? []),
  ].filter((one) => !findByName([...(entry?.outfits ?? []), { name: SPACESUIT }], one.name));
  return {
    ...(added.length > 0 && { aliases: [...aliases, ...added].slice(0, MAX_ALIASES) }),
    ...(description && description !== visualDescription && { visualDescription: description }),
    ...(outfits.length > 0 && { outfits }),
    ...(pictureUri && {
      sourceImageUris: [...sourceImageUris, pictureUri].slice(0, MAX_SOURCE_IMAGES),
    }),
  };
}

export interface Outcome extends Match {
  change: ImportedEntry['change'];
}

/** The series as the import leaves it. `newPictures` holds the uris of those that it lacks. */
export function planImport(
  current: Flow,
  name: string,
  matches: Match[],
  newPictures: Map<FoundEntry, string>,
): { edited: Flow; outcomes: Outcome[] } {
  const planned = matches.map((match) => {
    const { found, entry } = match;
    if (match.joinedTo) return { ...match, change: 'unchanged' as const, patch: undefined };
    const changes = changesTo(match, newPictures.get(found));
    const isSame = Object.keys(changes).length === 0;
    const change: Outcome['change'] = !entry
      ? 'added'
      : isSame
        ? 'unchanged'
        : entry.locked
          ? 'locked'
          : 'updated';
    return {
      ...match,
      change,
      patch: { ...(entry ? { id: entry.id } : { name: found.name }), ...changes },
    };
  });
  const patches = LISTS.map((list) => [
    list,
    planned
      .filter(({ found, change }) => found.list === list && change !== 'locked')
      .flatMap(({ patch }) => patch ?? []),
  ]);
  const save = { name: current.name || name, ...Object.fromEntries(patches) };
  const { document: edited } = applyPatch(FLOW_SHAPE, { current, base: current }, save);
  validateFlow(edited);
  return { edited, outcomes: planned };
}
