import { AppError, invalidField } from '@/lib/rules/errors';
import { MAX_BODY_BYTES, MAX_LIST_ENTRIES } from '@/lib/rules/limits';
import { findByName, nameKey } from '@/lib/rules/names';
import { FLOW_SHAPE, listsIn, named } from '@/lib/rules/patches/document-shape';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';
import type { FlowContent } from './flow.contract';

/** The rules that only the merged whole can break. */
export function validateFlow(flow: FlowContent): void {
  if (!flow.name) throw invalidField('name', 'is required to create a series');
  for (const { path, shape, entries } of listsIn(FLOW_SHAPE, flow)) {
    if (entries.length > MAX_LIST_ENTRIES) {
      const limit = MAX_LIST_ENTRIES.toLocaleString('en');
      throw new AppError('too_large', `This would pass the limit of ${limit} ${shape.noun}s.`);
    }
    const names = new Set<string>();
    for (const { id, name } of named(entries)) {
      const key = nameKey(name);
      if (names.has(key))
        throw invalidField(`${path}.${id}.name`, `another ${shape.noun} is named "${name}"`);
      if (shape.noun === 'outfit' && key === EVERYDAY) {
        throw invalidField(
          path,
          `"${EVERYDAY}" is the character's own look, so an outfit needs another name`,
          "Keep the everyday picture in the character's referenceImageUri.",
        );
      }
      names.add(key);
    }
  }
  // Whatever get_flow returns must fit into a save.
  if (Buffer.byteLength(JSON.stringify(flow)) > MAX_BODY_BYTES) {
    throw new AppError(
      'too_large',
      `This would take the series past ${MAX_BODY_BYTES / 2 ** 20} MB of text.`,
    );
  }
}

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
