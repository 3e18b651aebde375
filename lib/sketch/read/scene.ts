import type { Scene } from '../look';
import { clothColours } from './colour-words';
import { firstMeaning, lexicon, toWords } from './words';

const TERRAINS = lexicon<Scene['terrain']>([
  ['sea ocean coast beach shore harbour harbor island lake bay waves lighthouse boat ship', 'sea'],
  ['forest woods woodland trees jungle pines', 'forest'],
  ['desert dunes canyon sand cactus', 'desert'],
  ['mountain mountains peaks alps volcano', 'mountains'],
  ['snow snowy winter arctic ice glacier', 'snow'],
  ['city town street skyline rooftops skyscrapers', 'city'],
  ['space planet galaxy orbit lunar mars nebula', 'space'],
  ['hills hill meadow field fields valley farm countryside garden', 'hills'],
]);

export const TIMES = lexicon<Scene['time']>([
  ['dawn sunrise morning', 'dawn'],
  ['day daytime daylight noon midday afternoon sunny', 'day'],
  ['dusk sunset evening twilight', 'dusk'],
  ['night midnight moon moonlit moonlight starry stars', 'night'],
  ['overcast rain rainy storm stormy fog foggy mist misty noir monochrome', 'overcast'],
]);

const LANDMARKS = lexicon<Scene['landmark']>([
  ['lighthouse', 'lighthouse'],
  ['house cottage cabin hut farm farmhouse village', 'house'],
  ['castle tower fortress palace', 'castle'],
  ['boat ship sailboat yacht', 'boat'],
]);

/** What the text leaves out comes from the kept scene, so "make it night" changes only the sky. */
export function readScene(text: string, kept: Scene | undefined): Scene {
  const words = toWords(text);
  return {
    terrain: firstMeaning(words, TERRAINS) ?? kept?.terrain ?? 'hills',
    time: firstMeaning(words, TIMES) ?? kept?.time ?? 'day',
    landmark: firstMeaning(words, LANDMARKS) ?? kept?.landmark ?? null,
    ground: groundColour(words) ?? kept?.ground,
  };
}

export function isOutdoors(word: string): boolean {
  return TERRAINS.has(word) || LANDMARKS.has(word);
}

/** Only from "red desert" or "purple hills": a red lighthouse does not stand in a red sea. */
function groundColour(words: string[]): string | undefined {
  return words.flatMap((word, index) => {
    const before = words[index - 1] ?? '';
    const isGround = TERRAINS.has(word) && !LANDMARKS.has(word) && !TERRAINS.has(before);
    return isGround ? clothColours([before]) : [];
  })[0];
}
