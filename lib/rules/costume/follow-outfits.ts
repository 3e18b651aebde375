import type { FlowContent } from '@/lib/series/flow.contract';
import { findByName } from '../names';
import type { Steps } from '../steps';
import type { Appearance } from './appearance';
import { appearanceFollower } from './follow-appearances';
import { mainGarmentOf, outfitMeant } from './outfits';
import type { People, StoryScene } from './story';

/** Someone in clothes that the script gives them. */
export interface Costume {
  character: string;
  appearance: Appearance;
}

/**
 * For each shot of all the scenes: by a character's name, the outfit of the series that the words
 * alone call for. `costumes` gets each change of clothes once, whether or not it has an outfit.
 */
export function* followOutfits(
  flow: FlowContent,
  scenes: StoryScene[],
  people: People,
  costumes: Costume[] = [],
): Steps<Map<string, string>[]> {
  const characters = new Map(flow.characters.map((one) => [one.name, one]));
  const meant = new Map<string, string | undefined>();

  function outfitOf(character: string, appearance: Appearance): string | undefined {
    const garment = mainGarmentOf(appearance);
    if (!garment) return undefined;
    const key = `${character}\n${garment.text}`;
    if (!meant.has(key)) {
      meant.set(
        key,
        outfitMeant(
          (characters.get(character) ?? findByName(flow.characters, character))?.outfits ?? [],
          garment,
        ),
      );
      costumes.push({ character, appearance });
    }
    return meant.get(key);
  }

  const follow = appearanceFollower(flow, people, { isByWordsAlone: true });
  const byShot: Map<string, string>[] = [];
  for (const scene of scenes)
    for (const appearances of yield* follow(scene)) {
      const outfits = new Map<string, string>();
      for (const [name, appearance] of appearances) {
        const outfit = outfitOf(name, appearance);
        if (outfit) outfits.set(name, outfit);
      }
      byShot.push(outfits);
      yield;
    }
  return byShot;
}
