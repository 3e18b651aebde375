import { invalidField } from '@/lib/rules/errors';
import { findByName } from '@/lib/rules/names';
import { SPACESUIT } from '@/lib/rules/wardrobe';
import type { FlowContent } from './flow.contract';

/** The outfit of that name is the built-in spacesuit. Another that took it would lose its options. */
export function refuseSpacesuitRename(current: FlowContent, edited: FlowContent): void {
  const otherOutfitIds = new Set(
    current.characters.flatMap(({ outfits }) => {
      const suit = findByName(outfits, SPACESUIT);
      return outfits.flatMap((outfit) => (outfit === suit ? [] : outfit.id));
    }),
  );
  for (const { id, outfits } of edited.characters) {
    const suit = findByName(outfits, SPACESUIT);
    if (!suit || !otherOutfitIds.has(suit.id)) continue;
    throw invalidField(
      `characters.${id}.outfits.${suit.id}.name`,
      'every character has a spacesuit already, so this outfit needs another name',
    );
  }
}
