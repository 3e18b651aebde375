import type { Directory } from '@/lib/flows/episodes/directory';
import type { Worn } from '@/lib/flows/episodes/episode.contract';
import { STYLE_NAME } from '@/lib/assets/placement.contract';
import { EVERYDAY, findByName, nameKey, SPACESUIT } from '@/lib/platform/names';
import type { Match } from '../plan-import';
import type { ListName } from '../reading';
import { tidyName } from '../tidy-entries';
import { mentionFinder, shortNames, type Mention } from './mentions';

/** Turns the names of a file into those of the series. What the series lacks is left out. */
export interface Company {
  characterOf: (name: string) => string | undefined;
  locationOf: (name: string) => string | undefined;
  propOf: (name: string) => string | undefined;
  hasReference: (name: string) => boolean;
  dress: (worn: Worn[]) => Worn[];
  charactersIn: (text: string) => Mention<string>[];
  propsIn: (text: string) => Mention<string>[];
}

/** `directory` is of the series as the import leaves it. */
export function companyOf(directory: Directory, matches: Match[]): Company {
  const namesOf = (list: ListName): [string, string][] => [
    ...matches.flatMap(({ found, entry }): [string, string][] =>
      found.list === list ? [[found.name, entry?.name ?? found.name]] : [],
    ),
    ...directory.flow[list].map(({ name }): [string, string] => [name, name]),
    ...directory.flow[list].flatMap(({ name, aliases }) =>
      aliases.map((alias): [string, string] => [alias, name]),
    ),
  ];
  const finder = (list: ListName): Company['characterOf'] => {
    const names = new Map(
      namesOf(list)
        .reverse()
        .map(([given, name]) => [nameKey(given), name]),
    );
    return (given) => names.get(nameKey(tidyName(given)));
  };
  const characterOf = finder('characters');
  const indexes = [directory.characters, directory.locations, directory.props];
  return {
    characterOf,
    locationOf: finder('locations'),
    propOf: finder('props'),
    hasReference: (name) => name === STYLE_NAME || indexes.some((index) => index.find(name)),
    dress: (worn) =>
      worn.flatMap(({ name, outfit }) => {
        const character = directory.characters.find(characterOf(name) ?? '');
        if (!character) return [];
        const own = [...character.outfits, { name: EVERYDAY }, { name: SPACESUIT }];
        return { name: character.name, outfit: findByName(own, tidyName(outfit))?.name ?? '' };
      }),
    charactersIn: mentionFinder([
      ...namesOf('characters'),
      ...shortNames(directory.flow.characters.map(({ name }) => name)),
    ]),
    propsIn: mentionFinder(namesOf('props')),
  };
}
