import type { Mood } from '../look';
import { isClothesNoun, readClothes, type ClothesWishes } from './clothes';
import { clothColours } from './colour-words';
import { GARMENTS } from './garment-words';
import { findMentions } from './mentions';
import { isPersonNoun } from './people';
import { isBodyNoun, isFeatureNoun, readPerson, type PersonWishes } from './person';
import { firstMeaning, lexicon, toWords, wordSet } from './words';

export interface Description {
  hasPerson: boolean;
  person: PersonWishes;
  clothes: ClothesWishes;
  mood: Mood;
}

const MOODS = lexicon<Mood>([
  ['cheerful happy smiling laughing joyful jolly grinning', 'cheerful'],
  ['determined confident brave fierce', 'determined'],
  ['stern serious grumpy angry gruff scowling', 'stern'],
  ['sad tired weary gloomy worried melancholy', 'sad'],
  ['sly mischievous cheeky cunning suspicious', 'sly'],
]);

/** Things that are not drawn, listed so that their colours do not pass to a neighbour. */
const UNDRAWN = wordSet(`eyes eyed eye lips lipstick cheeks teeth eyebrows brows nose face smile
  scar tattoo nails necklace bracelet ring watch belt gloves mittens socks tights bag
  satchel backpack umbrella helmet visor buttons collar sleeves pockets laces ribbon headband
  goggles book sword staff cat dog background backdrop sky`);

/** A cap or a crown may be on a mountain or a tree, but these need somebody to wear them. */
const BODY_SLOTS = ['top', 'outer', 'bottom', 'spacesuit'] as const;

/** With `isSuited`, the text is about someone in a spacesuit, which is then what "the suit" means. */
export function readDescription(text: string, isSuited = false): Description {
  const words = toWords(text);
  const mentions = findMentions(withoutOwners(words), isNoun);
  const person = readPerson(words, mentions);
  const clothes = readClothes(words, mentions, isSuited);
  const hasPerson =
    // Text in another script cannot be read, and in this studio is most likely a character.
    !words.some((word) => /[a-z]/.test(word)) ||
    BODY_SLOTS.some((slot) => clothes.garments[slot]) ||
    mentions.some(({ noun, negated }) => !negated && (isPersonNoun(noun) || isFeatureNoun(noun))) ||
    words.some((word) => word.startsWith('wear') || word === 'dressed') ||
    person.gender !== undefined ||
    person.age !== undefined;
  return { hasPerson, person, clothes, mood: firstMeaning(words, MOODS) ?? 'friendly' };
}

/** In "a green captain's jacket" it is the jacket that is green. */
function withoutOwners(words: string[]): string[] {
  return words.filter(
    (word, index) =>
      !GARMENTS.has(words[index + 1] ?? '') ||
      !isPersonNoun(word) ||
      clothColours([words[index - 1] ?? '']).length === 0,
  );
}

function isNoun(word: string): boolean {
  return (
    UNDRAWN.has(word) ||
    isPersonNoun(word) ||
    isFeatureNoun(word) ||
    isBodyNoun(word) ||
    isClothesNoun(word)
  );
}
