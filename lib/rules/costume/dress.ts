import { inWords } from '../list-in-words';
import { mentionFinder, shortNames } from '../presence/mentions';
import type { Clothes } from '../wardrobe';
import { sentencesOf } from '../words/sentences';
import { departs, isAccessory, UNTOUCHED, wornBy, type Appearance } from './appearance';
import { bodyAndClothes } from './body-and-clothes';
import { garmentOf, leadingGarments, plainly, type Garment } from './garment';
import { garmentsIn } from './words';

/** What a prompt says of one character. */
export interface Dressed {
  /** The description, without its everyday clothes where others are worn. */
  body: string;
  /** Empty for everyday clothes, which are then in `body`. */
  wearing: string;
  /** As in "soaked, bleeding from the forehead". */
  condition: string;
  /** The script departs from the clothes of the kept picture. */
  changesClothes: boolean;
}

type Outfit = Pick<Clothes, 'name' | 'description'>;

/** The garments of an outfit, or with none those of the character's own description. */
export function garmentsOf(description: string, outfit?: Outfit): Garment[] {
  if (!outfit) return bodyAndClothes(description).clothes.map(garmentOf);
  const named = garmentsIn(outfit.name).length > 0 ? [outfit.name] : [];
  return [...bodyAndClothes(outfit.description).clothes, ...named].map(garmentOf);
}

/** "Her" could be anyone in a line of its own. */
export const listed = (garments: Garment[]): string =>
  inWords(garments.map(({ text }) => text.replace(/^(?:his|her|their) (?:only |own )?/i, '')));

function wearingOf(
  description: string,
  outfit: Outfit | undefined,
  appearance: Appearance,
): string {
  const { instead, added, removed } = appearance;
  if (instead.length > 0) return listed(wornBy(appearance, []));
  const without = removed.length > 0 ? `No ${removed.map(({ noun }) => noun).join(', no ')}.` : '';
  if (outfit) {
    const over = added.length > 0 ? `Also ${listed(added)}.` : '';
    return [`${outfit.name}.`, outfit.description.trim(), over, without].filter(Boolean).join(' ');
  }
  const worn = wornBy(appearance, garmentsOf(description));
  const rest = worn.every(isAccessory) ? 'everyday clothes' : '';
  return `${[rest, listed(worn)].filter(Boolean).join(', with ')}. ${without}`.trim();
}

/** `outfit` is absent for everyday clothes. */
export function dress(description: string, outfit?: Outfit, appearance = UNTOUCHED): Dressed {
  const condition = appearance.conditions.map(({ words }) => words).join(', ');
  if (!outfit && !departs(appearance))
    return { body: description.trim(), wearing: '', condition, changesClothes: false };
  const { instead, added, removed } = appearance;
  return {
    body: bodyAndClothes(description).body,
    wearing: wearingOf(description, outfit, appearance),
    condition,
    changesClothes: instead.length + removed.length > 0 || !added.every(isAccessory),
  };
}

const LEADS_TO_CLOTHES = /(?:,? (?:dressed in|wearing|in)|,|(?<=\()| and) ?(?:(?:an?|his|her) )?$/i;

/**
 * The action without the everyday clothes by which it introduces someone who wears others, as in
 * "MARA (30s, yellow rain jacket) enters". A jacket that she hangs up stays.
 */
export function withoutEverydayClothes(
  action: string,
  name: string,
  description: string,
  { wearing }: Dressed,
): string {
  if (!wearing) return action;
  const find = mentionFinder([[name, name], ...shortNames([name])]);
  return garmentsOf(description).reduce((text, garment) => {
    const words = plainly(garment.text).toLowerCase();
    const at = wearing.toLowerCase().includes(words) ? -1 : text.toLowerCase().indexOf(words);
    if (at < 0) return text;
    const [before, after] = [text.slice(0, at), text.slice(at + words.length)];
    const lead = LEADS_TO_CLOTHES.exec(before.slice(-30))?.[0];
    const isTheirs = find(sentencesOf(before.slice(-300)).at(-1) ?? '').length > 0;
    if (
      lead === undefined ||
      !isTheirs ||
      !(/^[,.;)]|^$|^ and /.test(after) || /in|wearing/i.test(lead))
    )
      return text;
    const kept = before.slice(0, before.length - lead.length);
    // What is left of a list must still read: "(, a scar)", "MARA ()" and "Mara and jeans" would not.
    const rest =
      after.startsWith(' and ') && leadingGarments(after.slice(5)).length > 0
        ? lead.replace(/(?:an?|his|her) $/i, '') + after.slice(5)
        : after;
    return (kept + rest).replace(/\(, /, '(').replace(/ ?\(\)/, '');
  }, action);
}
