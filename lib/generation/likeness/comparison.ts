import { assetIdOf } from '@/lib/assets/assets';
import { outfitKeyOf } from '@/lib/rules/placement';
import { clothesOf, EVERYDAY, type Clothes } from '@/lib/rules/wardrobe';
import type { Entry, FlowContent } from '@/lib/series/flow.contract';
import { isFrame, type Slot } from '../frames/frame';

/** A character whom a picture should show, and the kept picture to compare it with. */
export interface Expected {
  characterId: string;
  name: string;
  referenceUri: string;
  /** Names an outfit that has no kept picture, so that the reference shows other clothes. */
  undrawnOutfit?: string;
}

/** One run of the model. Files never change, so these ids decide its result. */
export interface Comparison {
  assetId: string;
  referenceIds: string[];
}

/** Nobody, for a character with no kept picture. */
export function expectedAs(character: Entry, outfit: Clothes | undefined): Expected[] {
  const referenceUri = outfit?.referenceImageUri || character.referenceImageUri;
  if (!referenceUri) return [];
  const isUndrawn = outfit && outfit.key !== EVERYDAY && !outfit.referenceImageUri;
  const { id: characterId, name } = character;
  return [{ characterId, name, referenceUri, undrawnOutfit: isUndrawn ? outfit.name : undefined }];
}

/** By today's cast and kept pictures. A character whose reference is not sent is still in the frame. */
export function expectedIn(flow: FlowContent, slot: Slot | undefined): Expected[] {
  if (!slot) return [];
  if (isFrame(slot))
    return slot.staging.cast.flatMap(({ entry, outfit }) => expectedAs(entry, outfit));
  const { design } = slot;
  if (design.kind !== 'character') return [];
  return expectedAs(design, clothesOf(flow, design, outfitKeyOf(slot)));
}

/** The references are sorted, so that a cast in another order is the same comparison. */
export function comparisonOf(assetId: string, expected: Expected[]): Comparison {
  const referenceIds = expected.map(({ referenceUri }) => assetIdOf(referenceUri)).sort();
  return { assetId, referenceIds };
}

export function keyOf({ assetId, referenceIds }: Comparison): string {
  return [assetId, ...referenceIds].join(' ');
}
