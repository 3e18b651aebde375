import { Directory } from '@/lib/flows/episodes/directory';
import type { Flow } from '@/lib/flows/flow.contract';
import { invalidField } from '@/lib/platform/errors';
import { findByName, nameKey, quoteNames } from '@/lib/platform/names';
import type { Match } from '../plan-import';
import type { FoundEntry } from '../reading';
import { warningAbout } from '../tidy-entries';

/**
 * Unlike the rows of a cast list, two cues of a script may be one character. What a script proposes
 * never replaces a description.
 */
export function matchSpeakers(
  flow: Flow,
  entries: FoundEntry[],
  castAs: Record<string, string> = {},
): Match[] {
  const directory = new Directory(flow);
  const speakers = entries.filter(({ list }) => list === 'characters');
  const chosen = new Map(
    Object.entries(castAs).map(([speaker, name]) => {
      const found = findByName(speakers, speaker);
      if (found) return [found, directory.characters.require(name)];
      const known = quoteNames(speakers.map((one) => one.name));
      throw invalidField(
        'castAs',
        `names "${speaker.slice(0, 80)}", but the file has ${known || 'nobody'}.`,
      );
    }),
  );
  return entries.map((found) => {
    const known = directory[found.list].find(found.name);
    const entry = chosen.get(found) ?? known;
    // As an alias, the choice holds for the next draft too.
    const aliases = known
      ? []
      : [...chosen].flatMap(([{ name }, one]) =>
          one === entry && !directory.characters.find(name) ? name : [],
        );
    return {
      entry,
      found: { ...found, aliases, description: entry?.visualDescription ? '' : found.description },
    };
  });
}

/** "Mara" is likely to be the series' "Mara Voss", but "Man" need not be its "Old Man". */
export function warnOfLookalikes({ characters }: Flow, matches: Match[]): string[] {
  const words = new Map(
    characters.flatMap(({ name }) => name.split(' ').map((word) => [nameKey(word), name])),
  );
  const alike = matches.flatMap(({ found, entry }) => {
    const name = !entry && found.list === 'characters' && words.get(nameKey(found.name));
    return name ? `${found.name} (${name}?)` : [];
  });
  return warningAbout(alike, 'Taken for new characters, but the series may have them already');
}
