// From the clothes that a script gives someone to an outfit of the series.
import type { Character, Outfit } from '@/lib/series/flow.contract';
import { nameKey } from '../names';
import { SPACESUIT } from '../wardrobe';
import { isQuality } from '../words/spaced-words';
import { isAccessory, wornBy, type Appearance } from './appearance';
import { garmentsOf, listed } from './dress';
import { garmentOf, mayMean, plainly, type Garment } from './garment';
import { garmentsIn, isColour, wordsIn } from './words';

/** The garment that an outfit would be known by. A hat or gloves alone make no outfit. */
export function mainGarmentOf({ instead, added }: Appearance): Garment | undefined {
  return [...instead, ...added].find((one) => !isAccessory(one));
}

/** The name of the outfit that these words mean, if there is one. */
export function outfitMeant(
  outfits: Pick<Outfit, 'name' | 'description'>[],
  garment: Garment,
): string | undefined {
  const words = ` ${nameKey(garment.text)} `;
  const isIt = (known?: Garment): boolean => known !== undefined && mayMean(garment, known);
  const found =
    outfits.find(({ name }) => nameKey(name) === nameKey(plainly(garment.text))) ??
    outfits.find(({ name, description }) => {
      const own = garmentsOf(description);
      if (garmentsIn(name).length === 0)
        return words.includes(` ${nameKey(name)} `) || isIt(own.find((one) => !isAccessory(one)));
      // "Kimono" is not the blue one where its description makes it red.
      const named = garmentOf(name);
      return (
        isIt(named) &&
        own.every(
          (one) =>
            one.noun !== named.noun || mayMean({ ...garment, text: plainly(garment.text) }, one),
        )
      );
    });
  return found?.name ?? (/\bspace ?suit$/i.test(garment.text) ? SPACESUIT : undefined);
}

/** These say little without the word before them, unlike "kimono". */
const GENERAL =
  /^(?:dress|gown|suit|coat|jacket|shirt|uniform|clothes|clothing|outfit|costume|attire|gear|kit|best|whites|blues|top|tie|robes?|vest)$/;

/** From the shortest to the fullest, for where a name is taken: "kimono", "red silk kimono". */
export function namesFor({ text, noun }: Garment): string[] {
  const whole = plainly(text);
  const words = wordsIn(whole);
  const at = words.findLastIndex((word) => word.text === noun);
  const [before, own] = [words[at - 1], words[at]];
  if (!own) return [whole];
  const colour = words.find((word) => isColour(word.text))?.text;
  const isTold = before && GENERAL.test(noun) && (isColour(before.text) || !isQuality(before.text));
  const short = whole.slice((isTold ? before : own).start, own.end);
  return [short, ...(colour && !short.includes(colour) ? [`${colour} ${short}`] : []), whole];
}

/** All that is then worn, but for what the script may take off again at once. */
export function describeOutfit({ visualDescription }: Character, appearance: Appearance): string {
  const added =
    appearance.instead.length > 0 ? [] : appearance.added.filter((one) => !isAccessory(one));
  return listed(wornBy({ ...appearance, added }, garmentsOf(visualDescription)));
}
