import { coversHair, type Look } from '../look';
import type { Random } from '../random';
import { readDescription, type Description } from '../read/description';
import type { Prompt } from '../read/prompt';
import { chooseClothes, chooseCut } from './clothes';
import { choosePerson } from './person';

/** Settles everything about a character from the prompt, a kept reference and the seed. */
export function chooseLook(
  prompt: Pick<Prompt, 'isCharacter' | 'outfit'>,
  description: Description,
  kept: Look | undefined,
  random: Random,
): Look {
  // A Character line describes the kept person over again, whereas free text asks for a change.
  const person =
    kept && prompt.isCharacter
      ? kept.person
      : choosePerson(description.person, kept?.person, random);
  const ownClothes = chooseClothes(description.clothes, person, kept?.clothes, random);
  if (prompt.outfit === null) {
    return {
      person,
      clothes: ownClothes,
      cut: kept && !prompt.isCharacter ? kept.cut : chooseCut(random),
    };
  }

  const outfit = readDescription(prompt.outfit);
  const { glasses, glassesColour } = outfit.person;
  const clothes = chooseClothes(outfit.clothes, person, undefined, random);
  // A hijab or a turban belongs to the person more than to the outfit.
  if (coversHair(ownClothes.hat) && !coversHair(clothes.hat)) clothes.hat = ownClothes.hat;
  return {
    person: choosePerson({ glasses, glassesColour }, person, random),
    clothes,
    cut: chooseCut(random),
  };
}
