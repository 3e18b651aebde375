import type { FlowContent } from '@/lib/series/flow.contract';
import { findByName } from '../names';
import type { Appearance } from './appearance';
import { followAppearances } from './follow-appearances';
import { mainGarmentOf, outfitMeant } from './outfits';
import type { People, StoryScene } from './story';

/** Someone in clothes that the script gives them. */
export interface Costume {
  character: string;
  appearance: Appearance;
}

export interface OutfitsWorn {
  /** For each shot in order: by a character's name, the outfit of the series that they wear. */
  byShot: Map<string, string>[];
  /** Each once, whether or not the series has an outfit for it. */
  costumes: Costume[];
}

/** The outfits that the words alone call for. Those that the shots have now are left aside. */
export function outfitsWorn(flow: FlowContent, scenes: StoryScene[], people: People): OutfitsWorn {
  const costumes: Costume[] = [];
  const meant = new Map<string, string | undefined>();

  function outfitOf(character: string, appearance: Appearance): string | undefined {
    const garment = mainGarmentOf(appearance);
    if (!garment) return undefined;
    const key = `${character}\n${garment.text}`;
    if (!meant.has(key)) {
      meant.set(key, outfitMeant(findByName(flow.characters, character)?.outfits ?? [], garment));
      costumes.push({ character, appearance });
    }
    return meant.get(key);
  }

  const byShot = [...followAppearances(flow, scenes, people, { isByWordsAlone: true })]
    .flat()
    .map((appearances) => {
      const outfits = new Map<string, string>();
      for (const [name, appearance] of appearances) {
        const outfit = outfitOf(name, appearance);
        if (outfit) outfits.set(name, outfit);
      }
      return outfits;
    });
  return { byShot, costumes };
}
