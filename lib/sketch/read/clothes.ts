import type { Slot } from '../look';
import { clothColours } from './colour-words';
import {
  COSTUMES,
  GARMENTS,
  HAT_KINDS,
  OCCASIONS,
  PATTERNS,
  type Garments,
  type GarmentWish,
} from './garment-words';
import { describingWords, type Mention } from './mentions';
import { isPersonNoun } from './people';
import { firstMeaning, wordSet } from './words';

export interface ClothesWishes {
  garments: Garments;
  /** From "dressed in black": the colour of whatever has none of its own. */
  overallColour?: string;
}

const TRIMS = wordSet(`stripes stripe checks dots spots flowers stars trim accents piping patches
  panels details`);
const DRESSING = wordSet('dressed wear wears wearing clad clothes clothing outfit');

export function isClothesNoun(word: string): boolean {
  return GARMENTS.has(word) || TRIMS.has(word) || DRESSING.has(word) || word === 'top';
}

export function readClothes(
  words: string[],
  mentions: Mention[],
  isSuited: boolean,
): ClothesWishes {
  const named: Partial<Record<Slot, GarmentWish | null>> = {};
  const costume = firstMeaning(words, COSTUMES) ?? OCCASIONS.get(words[0] ?? '') ?? {};
  const inSpace = isSuited || words.includes('spacesuit') || costume.spacesuit !== undefined;
  let latest: GarmentWish | undefined;
  let overallColour: string | undefined;

  for (const mention of mentions) {
    const { noun, negated } = mention;
    const describing = describingWords(mention);
    const [colour, accent] = clothColours(describing);
    if (TRIMS.has(noun) && latest && !negated) {
      latest.pattern ??= PATTERNS.get(noun);
      latest.accent ??= colour;
    } else if (DRESSING.has(noun) && !negated) {
      overallColour ??= clothColours(
        noun.startsWith('cloth') || noun === 'outfit' ? describing : mention.after,
      )[0];
    } else if (isPersonNoun(noun) && mention.after[0] === 'in') {
      overallColour ??= clothColours(mention.after)[0];
    }

    const meant = GARMENTS.get(garmentNoun(noun, colour, inSpace)) ?? {};
    for (const [slot, usual] of Object.entries(meant) as [Slot, GarmentWish][]) {
      const earlier = named[slot];
      if (negated) {
        named[slot] ??= null;
        continue;
      }
      const kind =
        ((noun === 'hat' || noun === 'cap') && firstMeaning(describing, HAT_KINDS)) || usual.kind;
      const pattern = firstMeaning(describing, PATTERNS);
      // A second mention adds to the first: an outfit's name is often repeated with its colour.
      const same = earlier?.kind === kind ? earlier : undefined;
      latest = {
        kind,
        colour: colour ?? same?.colour ?? usual.colour,
        accent: accent ?? same?.accent,
        pattern: pattern ?? same?.pattern,
      };
      // Of two tops, "a sweater over a shirt", the first is the one that shows.
      if (!earlier || same || slot !== 'top') named[slot] = latest;
    }
  }

  const isDressed = named.top ?? named.outer ?? named.spacesuit;
  return { garments: { ...(isDressed ? {} : costume), ...named } as Garments, overallColour };
}

function garmentNoun(noun: string, colour: string | undefined, inSpace: boolean): string {
  if (inSpace && (noun === 'suit' || noun === 'jumpsuit')) return 'spacesuit';
  // Only a coloured "top" is a garment. Otherwise it may be the top of a hill.
  return noun === 'top' && colour ? 'tshirt' : noun;
}
