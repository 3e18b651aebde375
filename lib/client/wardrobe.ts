import type { Character } from '@/lib/flows/flow.contract';
import { EVERYDAY, findByName, SPACESUIT } from '@/lib/platform/names';
import type { InputOf } from './call';

/** One outfit that a character can be drawn in. Everyone has the first two, stored or not. */
export interface Look {
  /** `everyday`, `spacesuit` or the id of an own outfit. Renaming does not change it. */
  key: string;
  /** What operations call it. */
  name: string;
  label: string;
  keptUri: string;
  isOwn: boolean;
}

export function wardrobeOf(character: Character): [Look, ...Look[]] {
  const spacesuit = findByName(character.outfits, SPACESUIT);
  const standard = (name: string, label: string, keptUri = ''): Look => ({
    key: name,
    name,
    label,
    keptUri,
    isOwn: false,
  });
  return [
    standard(EVERYDAY, 'Everyday', character.referenceImageUri),
    standard(SPACESUIT, 'Spacesuit', spacesuit?.referenceImageUri),
    ...character.outfits
      .filter((outfit) => outfit !== spacesuit)
      .map(({ id, name, referenceImageUri }) => ({
        key: id,
        name,
        label: name,
        keptUri: referenceImageUri,
        isOwn: true,
      })),
  ];
}

/** The change that makes a picture the look's reference. An empty uri leaves it with none. */
export function keepPatch(
  characterId: string,
  look: Look,
  referenceImageUri: string,
): Pick<InputOf<'save_flow'>, 'characters'> {
  if (look.key === EVERYDAY) return { characters: [{ id: characterId, referenceImageUri }] };
  const outfit = look.isOwn ? { id: look.key } : { name: look.name };
  return { characters: [{ id: characterId, outfits: [{ ...outfit, referenceImageUri }] }] };
}
