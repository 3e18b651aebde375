import type { Character } from '@/lib/series/flow.contract';
import { mentionFinder, shortNames, weightOf, type Mention } from '../presence/mentions';
import type { People } from './story';
import type { PersonRef } from './whose';

export function peopleOf(
  characters: Character[],
  given?: (text: string) => Mention<string>[],
): People {
  const find =
    given ??
    mentionFinder([
      ...characters.flatMap(({ name, aliases }) =>
        [name, ...aliases].map((one): [string, string] => [one, name]),
      ),
      ...shortNames(characters.map(({ name }) => name)),
    ]);
  const named = (text: string): PersonRef[] =>
    find(text).flatMap((one) =>
      weightOf(text, one) === 'none' ? [] : { ...one, who: [one.value] },
    );
  const pronouns = (text: string, cast: string[]): PersonRef[] =>
    [...text.matchAll(/\b(?:s?he|his|her|him)\b/gi)].map(({ 0: word, index }) => ({
      start: index,
      end: index + word.length,
      who: cast.slice(0, 1),
    }));
  return {
    named,
    inScene: ({ shots }) =>
      shots.map(({ action, cast }) =>
        [
          ...named(action),
          ...pronouns(
            action,
            cast.map(({ name }) => name),
          ),
        ].sort((a, b) => a.start - b.start),
      ),
  };
}
