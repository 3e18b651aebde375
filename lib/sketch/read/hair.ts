import type { HairStyle, Person } from '../look';
import { firstMeaning, lexicon, wordSet } from './words';

/** The styles that fit a description. "Short hair" is a different cut on a woman and on a man. */
export type HairOptions = (gender: Person['gender']) => HairStyle[];

const CUTS = lexicon<HairStyle[]>([
  ['bald balding hairless', ['Bald']],
  ['afro', ['Afro', 'LongAfro']],
  ['bun topknot updo chignon', ['Bun', 'BunCurly']],
  ['buns', ['Buns']],
  ['knots', ['BantuKnots', 'Buns']],
  ['bob bobbed', ['BangsFilled', 'MediumShort', 'MediumStraight']],
  ['braids braided cornrows dreadlocks dreads locs', ['CornRowsFilled']],
  ['twists', ['Twists', 'TwistsVolumed']],

  ['pixie', ['ShortVolumed', 'ShortMessy']],
  ['buzz buzzcut buzzed shaved', ['ShortScratch']],
  ['undercut fade', ['ShavedSides', 'ShavedRight']],
  ['mohawk', ['ShavedWavy', 'ShavedSides']],
  ['quiff pompadour', ['Pomp']],
  ['flattop', ['FlatTop']],
]);

export const TAILS = lexicon<NonNullable<Person['tail']>>([
  ['ponytail', 'ponytail'],
  ['braid plait', 'braid'],
  ['pigtails plaits', 'pigtails'],
]);

/** The nouns whose describing words are about the hair. */
export const HAIR_NOUNS = wordSet(`hair haired hairstyle haircut curls locks ringlets bangs fringe
  afro bun buns topknot updo chignon bob braids cornrows dreadlocks dreads locs twists ponytail
  braid plait pigtails plaits pixie buzz buzzcut undercut mohawk quiff pompadour flattop bald
  balding redhead brunette`);

type Length = 'short' | 'medium' | 'long';
type Texture = 'curly' | 'wavy' | 'straight' | 'messy' | 'fringed';

const LENGTHS = lexicon<Length>([
  ['short cropped', 'short'],
  ['medium shoulder chin', 'medium'],
  ['long waist flowing', 'long'],
]);

const TEXTURES = lexicon<Texture>([
  ['curly curls coily coiled kinky frizzy ringlets', 'curly'],
  ['wavy', 'wavy'],
  ['straight sleek neat slicked', 'straight'],
  ['messy spiky tousled wild shaggy unruly scruffy', 'messy'],
  ['bangs fringe', 'fringed'],
]);

const STYLES: Record<Length, Record<Texture | 'any', HairStyle[]>> = {
  short: {
    any: ['Short', 'ShortVolumed', 'ShortMessy', 'Pomp'],
    curly: ['Afro', 'TwistsVolumed', 'ShortCurly'],
    wavy: ['ShortVolumed', 'Pomp', 'ShortCurly'],
    straight: ['Short', 'ShortVolumed', 'Pomp'],
    messy: ['ShortMessy', 'ShavedWavy'],
    fringed: ['ShortMessy', 'MediumShort'],
  },
  medium: {
    any: ['Medium', 'MediumLong', 'MediumBangsFilled', 'MediumStraight'],
    curly: ['LongCurly', 'BunCurly'],
    wavy: ['Medium', 'MediumLong'],
    straight: ['MediumStraight', 'BangsFilled'],
    messy: ['MediumBangsFilled', 'BunCurly'],
    fringed: ['BangsFilled', 'MediumBangsFilled'],
  },
  long: {
    any: ['Long', 'LongBangs'],
    curly: ['LongCurly'],
    wavy: ['Long', 'LongBangs'],
    straight: ['LongBangs', 'MediumStraight'],
    messy: ['LongBangs', 'LongCurly'],
    fringed: ['LongBangs'],
  },
};

const SHORT_FEMININE: Partial<Record<Texture | 'any', HairStyle[]>> = {
  any: ['MediumShort', 'ShortVolumed', 'BangsFilled'],
  curly: ['Afro', 'Afro', 'TwistsVolumed'],
  straight: ['MediumShort', 'BangsFilled'],
  wavy: ['MediumShort', 'ShavedRight'],
};

export function readHairOptions(hairWords: string[]): HairOptions | undefined {
  const cut: HairStyle[] | undefined = firstMeaning(hairWords, TAILS)
    ? ['Bun']
    : firstMeaning(hairWords, CUTS);
  const length = firstMeaning(hairWords, LENGTHS);
  const texture = firstMeaning(hairWords, TEXTURES) ?? 'any';
  if (cut) return () => cut;
  if (!length && texture === 'any') return undefined;
  return (gender) => {
    if (gender !== 'feminine') return STYLES[length ?? 'short'][texture];
    if (length === 'short') return SHORT_FEMININE[texture] ?? STYLES.short[texture];
    return length ? STYLES[length][texture] : [...STYLES.medium[texture], ...STYLES.long[texture]];
  };
}
