import type { Person } from '../look';
import { readAge, readImpliedAge } from './age';
import { clothColours, hairColour, skinTone } from './colour-words';
import { HAIR_NOUNS, readHairOptions, TAILS, type HairOptions } from './hair';
import { describingWords, type Mention } from './mentions';
import { isPersonNoun } from './people';
import { firstMeaning, lexicon, wordSet, type Lexicon } from './words';

type Beards = NonNullable<Person['beard']>[];
type Glasses = NonNullable<Person['glasses']>[];

/** What a text says of a person. Undefined is left open, and null is ruled out ("no beard"). */
export interface PersonWishes extends Partial<Omit<Person, 'hair' | 'beard' | 'glasses'>> {
  impliedAge?: Person['age'];
  hair?: HairOptions;
  beard?: Beards | null;
  glasses?: Glasses | null;
}

const GENDERS = lexicon<Person['gender']>([
  [
    `woman girl lady female she her mother grandmother grandma granny aunt sister daughter wife
    queen princess witch schoolgirl heroine actress waitress businesswoman`,
    'feminine',
  ],
  [
    `man boy gentleman male guy he his him father grandfather grandpa uncle brother son husband
    king prince wizard schoolboy fisherman businessman`,
    'masculine',
  ],
  ['nonbinary androgynous', 'neutral'],
]);

const BUILDS = lexicon<Person['build']>([
  ['slim slender thin skinny lean lanky wiry petite', 'slim'],
  ['broad muscular burly athletic strong stocky brawny sturdy', 'broad'],
  ['heavy heavyset plump stout chubby fat portly curvy round large', 'heavy'],
]);

const HEIGHTS = lexicon<Person['height']>([
  ['tall lanky towering', 'tall'],
  ['short petite tiny small', 'short'],
]);

const BEARDS = lexicon<Beards>([
  ['beard bearded', ['Full', 'FullMedium']],
  ['goatee', ['Goatee', 'GoateeCircle']],
  ['moustache mustache moustached mustached', ['PaintersFilled', 'Swashbuckler', 'Imperial']],
  ['stubble unshaven', ['Stubble']],
]);

const BEARD_SHAPES = lexicon<Beards>([
  ['beard:long beard:bushy beard:big beard:huge beard:flowing', ['FullMajestic']],
  ['beard:short beard:trimmed beard:neat', ['Full']],
  ['beard:chin beard:chinstrap', ['Chin']],
  ['moustache:handlebar mustache:handlebar', ['Handlebars']],
]);

const GLASSES = lexicon<Glasses>([
  [
    `glasses spectacles eyeglasses specs bespectacled`,
    ['GlassRound', 'GlassRoundThick', 'GlassClubmaster'],
  ],
  ['sunglasses', ['SunglassWayfarer', 'SunglassClubmaster']],
  ['eyepatch', ['Eyepatch']],
]);

const GLASSES_SHAPES = lexicon<Glasses>([
  ['glasses:round spectacles:round', ['GlassRound', 'GlassRoundThick']],
  ['glasses:square glasses:rectangular glasses:thick glasses:horn', ['GlassClubmaster']],
  ['glasses:cateye', ['GlassButterfly']],
  ['glasses:aviator', ['GlassAviator']],
]);

const SKIN_NOUNS = wordSet('skin skinned complexion');
const BODY_NOUNS = wordSet('build built frame figure shoulders shouldered');
const FRECKLES = wordSet('freckles freckled');
const EARRINGS = wordSet('earrings earring hoops');
const PLAIN_PEOPLE = wordSet('man woman boy girl child kid teenager lady person male female');
const BARE_COLOURS = wordSet('blonde blond');

export function isFeatureNoun(word: string): boolean {
  return [HAIR_NOUNS, SKIN_NOUNS, BEARDS, GLASSES, FRECKLES, EARRINGS].some((nouns) =>
    nouns.has(word),
  );
}

export function isBodyNoun(word: string): boolean {
  return BODY_NOUNS.has(word);
}

export function readPerson(words: string[], mentions: Mention[]): PersonWishes {
  const about = (nouns: { has(word: string): boolean }): Mention[] =>
    mentions.filter(({ noun }) => nouns.has(noun));
  const wordsOf = (found: Mention[]): string[] =>
    found
      .filter(({ negated }) => !negated)
      .flatMap((one) => [...describingWords(one), one.noun, ',']);

  const people = about({ has: isPersonNoun });
  // In "a tall red-haired woman", all but the word next to "haired" is about the woman.
  const leading = mentions.flatMap(({ noun, before }) =>
    noun.endsWith('ed')
      ? before.slice(0, noun === 'bearded' || noun === 'freckled' ? undefined : -1)
      : [],
  );
  const personWords = [...wordsOf(people), ...leading];
  const bodyWords = [...wordsOf(about(BODY_NOUNS)), ...personWords];
  const hair = about(HAIR_NOUNS);
  const hairWords = hair.some(({ noun, negated }) => negated && noun === 'hair')
    ? ['bald']
    : wordsOf(hair);
  const beards = about(BEARDS);
  const glasses = about(GLASSES);
  const has = (nouns: ReadonlySet<string>): boolean | undefined =>
    about(nouns).map(({ negated }) => !negated)[0];

  return {
    gender: firstMeaning(words, GENDERS),
    age: readAge(words, personWords),
    impliedAge: readImpliedAge(personWords),
    build: firstMeaning(bodyWords, BUILDS),
    height: firstMeaning(bodyWords, HEIGHTS),
    // "A Black woman" and "a pale boy" give a skin tone, but "a woman in black" does not.
    skin:
      skinTone(wordsOf(about(SKIN_NOUNS))) ??
      skinTone(people.find(({ noun }) => PLAIN_PEOPLE.has(noun))?.before.slice(-1) ?? []),
    freckles: has(FRECKLES),
    earrings: has(EARRINGS),
    hair: readHairOptions(hairWords),
    hairColour: colourOf(hair) ?? hairColour(personWords.filter((word) => BARE_COLOURS.has(word))),
    tail: firstMeaning(hairWords, TAILS),
    beard: words.includes('beardless') ? null : readOptions(beards, BEARDS, BEARD_SHAPES),
    beardColour: colourOf(beards),
    glasses: readOptions(glasses, GLASSES, GLASSES_SHAPES),
    glassesColour: clothColours(wordsOf(glasses))[0],
  };
}

function colourOf(hair: Mention[]): string | undefined {
  return hair
    .filter(({ negated }) => !negated)
    .map(({ noun, before, after }) => hairColour([...before, noun]) ?? hairColour(after))
    .find(Boolean);
}

/** Shapes are keyed `noun:adjective`, and narrow the options that the noun gives alone. */
function readOptions<T>(
  found: Mention[],
  kinds: Lexicon<T>,
  shapes: Lexicon<T>,
): T | null | undefined {
  if (found.length === 0) return undefined;
  const worn = found.find(({ negated }) => !negated);
  if (!worn) return null;
  const keys = describingWords(worn).map((word) => `${worn.noun}:${word}`);
  return firstMeaning(keys, shapes) ?? kinds.get(worn.noun);
}
