import type { IsName } from '@/lib/rules/episodes/dialogue';
import { EARLIER_FRAME_NAME } from '@/lib/rules/episodes/earlier-frame';
import { findByName, NameMap } from '@/lib/rules/names';
import { STYLE_NAME } from '@/lib/rules/placement';
import { mentionFinder, type Mention } from '@/lib/rules/presence/mentions';
import { rosterOf, type Roster } from '@/lib/rules/presence/roster';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';
import type { Directory } from '@/lib/series/episodes/directory';
import type { Worn } from '@/lib/series/episodes/episode.contract';
import { findRenamed, type Renames } from '@/lib/series/episodes/renames';
import type { Match } from '../plan-import';
import type { ListName } from '../reading';
import { byTypedName, tidyName, typedName } from '../tidy-entries';

/** Turns the names of a file into those of the series. What the series lacks is left out. */
export interface NameResolver {
  characterOf: (name: string) => string | undefined;
  isName: IsName;
  locationOf: (name: string) => string | undefined;
  propOf: (name: string) => string | undefined;
  /** Of anything whose reference a shot can leave out. */
  referenceOf: (name: string) => string | undefined;
  dress: (worn: Worn[]) => Worn[];
  roster: Roster;
  propsIn: (text: string) => Mention<string>[];
}

/** `directory` is of the series as the import leaves it, and `actions` are the file's. */
export function nameResolverOf(
  directory: Directory,
  matches: Match[],
  renames: Renames,
  actions: string[],
): NameResolver {
  const namesOf = (list: ListName): [string, string][] => [
    ...matches.flatMap(({ found, entry, joinedTo }): [string, string][] =>
      found.list === list ? [[found.name, entry?.name ?? joinedTo ?? found.name]] : [],
    ),
    ...directory.flow[list].map(({ name }): [string, string] => [name, name]),
    ...directory.flow[list].flatMap(({ name, aliases }) =>
      aliases.map((alias): [string, string] => [alias, name]),
    ),
    ...[...renames.keys()].flatMap((given): [string, string][] => {
      const entry = findRenamed(renames, directory.flow[list], given);
      return entry ? [[given, entry.name]] : [];
    }),
  ];
  const finder = (list: ListName): NameResolver['characterOf'] => {
    const all = namesOf(list).reverse();
    const names = new NameMap(all);
    const typed = new NameMap(all.map(([given, name]) => [typedName(given), name] as const));
    return (given) => names.closest(given) ?? typed.closest(typedName(given));
  };
  const [characterOf, locationOf, propOf] = [
    finder('characters'),
    finder('locations'),
    finder('props'),
  ];
  return {
    characterOf,
    isName: (name) => characterOf(name) !== undefined,
    locationOf,
    propOf,
    referenceOf: (name) =>
      [STYLE_NAME, EARLIER_FRAME_NAME].includes(name)
        ? name
        : (characterOf(name) ?? locationOf(name) ?? propOf(name)),
    dress: (worn) =>
      worn.flatMap(({ name, outfit }) => {
        const character = directory.characters.find(characterOf(name) ?? '');
        const outfits = character?.outfits ?? [];
        const all = [...outfits, { name: EVERYDAY }, { name: SPACESUIT }];
        const own =
          findByName(all, outfit) ??
          (outfit ? byTypedName(all)(outfit) : undefined) ??
          findRenamed(renames, outfits, tidyName(outfit));
        // "Mara (young)" may be a name.
        const whole = !own && outfit ? characterOf(`${name} (${outfit})`) : undefined;
        if (whole) return { name: whole, outfit: '' };
        return character ? { name: character.name, outfit: own?.name ?? '' } : [];
      }),
    roster: rosterOf(directory.flow.characters, {
      actions: () => actions,
      otherNames: namesOf('characters'),
      characterOf,
    }),
    propsIn: mentionFinder(namesOf('props')),
  };
}
