import { darken, lighten } from '../colour';
import { wordSet, type Lexicon } from './words';

// prettier-ignore
export const CLOTH_COLOURS = {
  red: '#d4403a', crimson: '#b5283c', scarlet: '#dc3a2e', burgundy: '#7f2a3f', maroon: '#762b35',
  wine: '#74293f', rust: '#b5532f', terracotta: '#c9653f', brick: '#b04a38', coral: '#ee7b66',
  salmon: '#f0937c', peach: '#f5b592', orange: '#ee7f2d', amber: '#e89e2c', copper: '#bd6a3a',
  mustard: '#dfa62a', ochre: '#cf962f', yellow: '#f4c738', lemon: '#f4dc57', gold: '#dcab3c',
  golden: '#dcab3c', lime: '#a4c64a', green: '#43925c', emerald: '#1f8a66', forest: '#2c5f47',
  forestgreen: '#2c5f47', olive: '#70773c', moss: '#657c45', sage: '#8fab8a', mint: '#9bd6bb',
  teal: '#21838a', turquoise: '#35b5b5', aqua: '#5cc6cc', cyan: '#3fbbd6', azure: '#7bb8e6',
  blue: '#3a72c0', cobalt: '#2a54b5', denim: '#496c9b', navy: '#26365e', indigo: '#3b3d85',
  purple: '#764ba5', violet: '#8558ba', lavender: '#b3a2dc', lilac: '#c2a3d8', plum: '#6d3a68',
  magenta: '#c23b88', fuchsia: '#d1408f', pink: '#ee92ae', rose: '#dd7a8c', brown: '#7d5136',
  chocolate: '#573626', tan: '#c39a6b', camel: '#c0935a', khaki: '#b5a275', beige: '#dcc9a8',
  cream: '#f3e7cc', ivory: '#f5efdf', white: '#f8f7f4', silver: '#bec4cd', grey: '#8b9099',
  slate: '#5f6d80', charcoal: '#41444f', black: '#292830',
};

// prettier-ignore
export const HAIR_COLOURS = {
  black: '#221b22', raven: '#221b22', dark: '#35241f', brown: '#613c27', brunette: '#53331f',
  chestnut: '#7b4226', auburn: '#8f3b22', red: '#bf4526', redhead: '#bf4526', ginger: '#d0692b',
  blonde: '#e6bb55', blond: '#e6bb55', fair: '#e6bb55', golden: '#e0ac40', sandy: '#c9a05c',
  platinum: '#f0e2b8', grey: '#9c9da6', greying: '#85838a', graying: '#85838a', silver: '#c6c9d3',
  white: '#f1f0ee',
};

/** The darkest tones stop where the face's ink still reads on them. */
// prettier-ignore
export const SKIN_TONES = {
  porcelain: '#fadfce', pale: '#f9d9c4', white: '#f5cdb2', fair: '#f5cdb2', rosy: '#f3c0aa',
  light: '#eebd9a', beige: '#e6b790', olive: '#d2a273', golden: '#d9a068', tan: '#cd9261',
  tanned: '#cd9261', medium: '#c68b5e', bronze: '#b87848', caramel: '#ba7d4d', brown: '#a5693f',
  dark: '#875335', deep: '#7c4a2e', black: '#7c4a2e', ebony: '#6e4129',
};

const CLOTH: Lexicon<string> = new Map(Object.entries(CLOTH_COLOURS));
const HAIR: Lexicon<string> = new Map([...CLOTH, ...Object.entries(HAIR_COLOURS)]);
const SKIN: Lexicon<string> = new Map([...CLOTH, ...Object.entries(SKIN_TONES)]);
const DARKER = wordSet('dark deep');
const LIGHTER = wordSet('light pale pastel faded baby powder');
/** Fabrics and places that are a colour only when no plainer colour word follows. */
const WEAK = wordSet('denim forest');

/** One colour for each run of colour words: "mustard yellow" is one, "red and white" two. */
function coloursIn(words: readonly string[], names: Lexicon<string>): string[] {
  const colours: string[] = [];
  let inRun = false;
  words.forEach((word, index) => {
    const colour = names.get(word);
    const qualifies = DARKER.has(word) || LIGHTER.has(word) || WEAK.has(word);
    if (qualifies && names.has(words[index + 1] ?? '')) return;
    if (colour && !inRun) {
      const qualifier = words[index - 1] ?? '';
      if (DARKER.has(qualifier)) colours.push(darken(colour, 0.34));
      else colours.push(LIGHTER.has(qualifier) ? lighten(colour, 0.4) : colour);
    }
    inRun = colour !== undefined;
  });
  return colours;
}

export function clothColours(words: readonly string[]): string[] {
  return coloursIn(words, CLOTH);
}

export function hairColour(words: readonly string[]): string | undefined {
  return coloursIn(words, HAIR).at(-1);
}

export function skinTone(words: readonly string[]): string | undefined {
  const tones = words.filter((word) => SKIN.has(word));
  const tone = tones.at(-1);
  if (tone === undefined) return undefined;
  if (tone !== 'brown' && tone !== 'dark') return SKIN.get(tone);
  if (words.includes('very') && tones.includes('dark')) return SKIN_TONES.ebony;
  if (tones.some((word) => DARKER.has(word))) return SKIN_TONES.dark;
  return tones.length > 1 ? SKIN_TONES.caramel : SKIN_TONES.brown;
}
