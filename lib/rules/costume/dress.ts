import { inWords } from '../list-in-words';
import type { Clothes } from '../wardrobe';
import { departs, isAccessory, UNTOUCHED, wornBy, type Appearance } from './appearance';
import { bodyAndClothes } from './body-and-clothes';
import { garmentOf, type Garment } from './garment';
import { garmentsIn } from './words';

/** What a prompt says of one character. */
export interface Dressed {
  /** The description, without its everyday clothes where others are worn. */
  body: string;
  /** Empty for everyday clothes, which are then in `body`. */
  wearing: string;
  /** As in "soaked, bleeding from the forehead". */
  condition: string;
  /** The script departs from the clothes of the kept picture. */
  changesClothes: boolean;
}

type Outfit = Pick<Clothes, 'name' | 'description'>;

/** The garments of an outfit, or with none those of the character's own description. */
export function garmentsOf(description: string, outfit?: Outfit): Garment[] {
  if (!outfit) return bodyAndClothes(description).clothes.map(garmentOf);
  const named = garmentsIn(outfit.name).length > 0 ? [outfit.name] : [];
  return [...bodyAndClothes(outfit.description).clothes, ...named].map(garmentOf);
}

/** "Her" could be anyone in a line of its own. */
export const listed = (garments: Garment[]): string =>
  inWords(garments.map(({ text }) => text.replace(/^(?:his|her|their) /i, '')));

function wearingOf(
  description: string,
  outfit: Outfit | undefined,
  appearance: Appearance,
): string {
  const { instead, added, removed } = appearance;
  if (instead.length > 0) return listed(wornBy(appearance, []));
  const without = removed.length > 0 ? `No ${removed.map(({ noun }) => noun).join(', no ')}.` : '';
  if (outfit) {
    const over = added.length > 0 ? `Also ${listed(added)}.` : '';
    return [`${outfit.name}.`, outfit.description.trim(), over, without].filter(Boolean).join(' ');
  }
  const worn = wornBy(appearance, garmentsOf(description));
  const rest = worn.every(isAccessory) ? 'everyday clothes' : '';
  return `${[rest, listed(worn)].filter(Boolean).join(', with ')}. ${without}`.trim();
}

/** `outfit` is absent for everyday clothes. */
export function dress(description: string, outfit?: Outfit, appearance = UNTOUCHED): Dressed {
  const condition = appearance.conditions.map(({ words }) => words).join(', ');
  if (!outfit && !departs(appearance))
    return { body: description.trim(), wearing: '', condition, changesClothes: false };
  const { instead, added, removed } = appearance;
  return {
    body: bodyAndClothes(description).body,
    wearing: wearingOf(description, outfit, appearance),
    condition,
    changesClothes: instead.length + removed.length > 0 || !added.every(isAccessory),
  };
}
