import type { Character, FlowContent, Outfit } from '@/lib/series/flow.contract';
import { findByName } from './names';

/** The two outfits that every character has. */
export const EVERYDAY = 'everyday';
export const SPACESUIT = 'spacesuit';

/** What a character can wear, with the pictures that are kept of it. */
export interface Clothes extends Partial<Omit<Outfit, 'id'>> {
  /** `everyday`, `spacesuit` or an outfit's id. */
  key: string;
  name: string;
  /** Empty for everyday clothes, which are part of the character's own description. */
  description: string;
}

type Wearer = Partial<Character>;

/** Everyday clothes and the spacesuit come first. Every character has those, stored or not. */
export function wardrobeOf(flow: FlowContent, wearer: Wearer): Clothes[] {
  const { outfits = [] } = wearer;
  const suit = findByName(outfits, SPACESUIT);
  const keys = outfits.flatMap((outfit) => (outfit === suit ? [] : outfit.id));
  return [EVERYDAY, SPACESUIT, ...keys].map((key) => clothesOf(flow, wearer, key));
}

/** An outfit that has been removed gives way to everyday clothes. */
export function clothesOf(flow: FlowContent, wearer: Wearer, key: string): Clothes {
  const { outfits = [], referenceImageUri, turnaroundImageUri, expressionsImageUri } = wearer;
  if (key === SPACESUIT) {
    const own = findByName(outfits, SPACESUIT);
    const description = [flow.spacesuitDesign, own?.description].filter(Boolean).join(' ');
    return { ...own, key, name: key, description };
  }
  const outfit = outfits.find(({ id }) => id === key);
  if (outfit) return { ...outfit, key };
  const kept = { referenceImageUri, turnaroundImageUri, expressionsImageUri };
  // A board asks this for each shot, and fields after a spread are many times slower to add.
  return { key: EVERYDAY, name: EVERYDAY, description: '', ...kept };
}
