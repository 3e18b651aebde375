import type { Placement } from '@/lib/assets/candidates';
import type { Subject } from '@/lib/assets/image.contract';
import type { Character, Flow } from '@/lib/flows/flow.contract';
import { missingEntry } from '@/lib/flows/merge-fields';
import { EVERYDAY, findByName, nameKey, SPACESUIT } from '@/lib/platform/names';

/** One way in which a character is dressed. */
export interface Look {
  /** As in a candidate's placement. */
  variant: string;
  name: string;
  /** Empty for the everyday look, which is part of the character's own description. */
  description: string;
  keptUri: string;
}

export function findCharacter({ characters }: Flow, name: string): Character {
  const key = nameKey(name);
  const byAlias = characters.filter(({ aliases }) =>
    aliases.some((alias) => nameKey(alias) === key),
  );
  const character = findByName(characters, name) ?? (byAlias.length === 1 ? byAlias[0] : undefined);
  if (!character) throw missingEntry('character', `named "${name}"`, characters);
  return character;
}

/** The character that a subject names by id or by name, if it names one. */
export function findSubject(
  flow: Flow,
  { id, name }: Pick<Subject, 'id' | 'name'>,
): Character | undefined {
  if (!id) return name ? findCharacter(flow, name) : undefined;
  const character = flow.characters.find((one) => one.id === id);
  if (!character) throw missingEntry('character', `with the id ${id}`, flow.characters);
  return character;
}

export function looksOf(flow: Flow, character: Character): Look[] {
  const spacesuit = findByName(character.outfits, SPACESUIT);
  return [
    { variant: EVERYDAY, name: EVERYDAY, description: '', keptUri: character.referenceImageUri },
    {
      variant: SPACESUIT,
      name: SPACESUIT,
      description: [flow.spacesuitDesign, spacesuit?.description].filter(Boolean).join(' '),
      keptUri: spacesuit?.referenceImageUri ?? '',
    },
    ...character.outfits
      .filter((outfit) => outfit !== spacesuit)
      .map(({ id, name, description, referenceImageUri }) => ({
        variant: id,
        name,
        description,
        keptUri: referenceImageUri,
      })),
  ];
}

export function findLook(flow: Flow, character: Character, outfit: string): Look {
  const looks = looksOf(flow, character);
  const look = findByName(looks, outfit);
  if (!look) throw missingEntry('outfit', `named "${outfit}" for ${character.name}`, looks);
  return look;
}

export function placementFor({ id, name }: Character, look: Look): Placement {
  return { subject: { kind: 'character', id, name, outfit: look.name }, variant: look.variant };
}
