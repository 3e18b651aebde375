// How one change in the script, or the passing of time, alters what a character looks like.
import type { ClothesChange } from './clothes-changes';
import type { ConditionKind } from './condition-phrases';
import type { ConditionChange } from './conditions';
import { mayMean, plainly, type Garment } from './garment';
import { isAtLeast, type Lapse } from './story-time';
import { garmentsIn } from './words';

export interface Condition {
  kind: ConditionKind;
  words: string;
}

/** What the script has made of someone, over the outfit that the shot gives them. */
export interface Appearance {
  /** Worn in place of that outfit. */
  instead: Garment[];
  /** Worn over it, or in place of a part of it. */
  added: Garment[];
  /** The parts of it that have been taken off. */
  removed: Garment[];
  conditions: Condition[];
}

export const AS_DRESSED = { instead: [], added: [], removed: [] };
export const UNTOUCHED: Appearance = { ...AS_DRESSED, conditions: [] };

export const isAccessory = ({ slot }: Garment): boolean => /^(?:head|feet|extra)$/.test(slot);

export const departs = ({ instead, added, removed }: Appearance): boolean =>
  instead.length + added.length + removed.length > 0;

const among = (all: Garment[], mention: Garment): Garment | undefined =>
  all.find((one) => mayMean(mention, one));

/** A sweater that the script names would not be seen under the usual jacket. */
const replaces = (added: Garment, worn: Garment): boolean =>
  added.slot === 'extra'
    ? added.noun === worn.noun
    : added.slot === worn.slot || (added.slot === 'top' && worn.slot === 'outer');

/** All that someone has on. `outfit` are the garments of the outfit that the shot gives them. */
export function wornBy({ instead, added, removed }: Appearance, outfit: Garment[]): Garment[] {
  const under = instead.length > 0 ? instead : outfit.filter((one) => !among(removed, one));
  return [...added, ...under.filter((worn) => !added.some((one) => replaces(one, worn)))];
}

/** "In her wet clothes" tells of no other clothes. */
const NO_NEWS =
  /^(?:(?:wet|soaked|sodden|muddy|dirty|same|dripping|torn) )*(?:clothes|clothing|outfit)$/i;
/** Bounds what a script that only ever adds can pile on. */
const MAX_ADDED = 6;

/** A cut does, and "shirt soaked with blood" does not. */
const outlastsClothes = ({ kind, words }: Condition): boolean =>
  kind !== 'wet' && kind !== 'dirty' && garmentsIn(words).length === 0;

function withoutGarments(now: Appearance, garments: Garment[], outfit: Garment[]): Appearance {
  return garments.reduce((state, gone) => {
    const [added, instead] = [among(state.added, gone), among(state.instead, gone)];
    if (added) return { ...state, added: state.added.filter((one) => one !== added) };
    // Nobody is left undressed: without the whole of a costume, they are in their outfit again.
    if (instead)
      return {
        ...state,
        instead: instead.slot === 'whole' ? [] : state.instead.filter((one) => one !== instead),
      };
    const own = among(outfit, gone) ?? (gone.noun === 'helmet' ? gone : undefined);
    const isLayer = own && (own.slot === 'outer' || isAccessory(own));
    return isLayer && !among(state.removed, own)
      ? { ...state, removed: [...state.removed, own] }
      : state;
  }, now);
}

export function withClothes(
  now: Appearance,
  { kind, garments }: Pick<ClothesChange, 'kind' | 'garments'>,
  outfit: Garment[],
): Appearance {
  if (kind === 'resumes') return { ...now, ...AS_DRESSED };
  if (kind === 'removes') return withoutGarments(now, garments, outfit);
  if (kind === 'wears' && garments.every(({ text }) => NO_NEWS.test(plainly(text)))) return now;
  const slots = new Set(garments.map(({ slot }) => slot));
  const isWhole =
    slots.has('whole') || (slots.has('bottom') && (slots.has('top') || slots.has('outer')));
  const worn = wornBy(now, outfit);
  const isFresh = kind === 'reverts' || (kind === 'changes' && !garments.every(isAccessory));
  const isNew = garments.some((one) => !among(worn, one));
  const conditions =
    isFresh ||
    (isWhole &&
      isNew &&
      (kind === 'adds' || !/^(?:his|her|their|the) /i.test(garments[0]?.text ?? '')))
      ? now.conditions.filter(outlastsClothes)
      : now.conditions;
  if (kind === 'reverts') return { ...AS_DRESSED, conditions };
  if (!isNew) return { ...now, conditions };

  const isOwn = garments.every((one) => among(outfit, one));
  if (isOwn && (isWhole || (kind !== 'adds' && !garments.every(isAccessory))))
    return { ...AS_DRESSED, conditions };
  if (isWhole) return { ...AS_DRESSED, instead: garments, conditions };
  const rest = now.added.filter((one) => !garments.some((other) => replaces(other, one)));
  if (isOwn && now.instead.length === 0)
    return {
      ...now,
      added: rest,
      removed: now.removed.filter(
        (one) => !among(garments, one) && !garments.some((back) => mayMean(back, one)),
      ),
    };
  const added = [...garments.map((one) => among(outfit, one) ?? one), ...rest].slice(0, MAX_ADDED);
  return { ...now, added, instead: kind === 'changes' && isFresh ? [] : now.instead, conditions };
}

export function withCondition(now: Appearance, { kind, words }: ConditionChange): Appearance {
  const known = now.conditions.find((one) => one.kind === kind);
  // "Still bleeding" keeps the "from the forehead" of before.
  if (words && known?.words.includes(words)) return now;
  const others = now.conditions.filter(
    (one) => one !== known && !(words && kind === 'bandaged' && /bleed/.test(one.words)),
  );
  return { ...now, conditions: words ? [...others, { kind, words }] : others };
}

const LASTS_UNTIL: Record<ConditionKind, Lapse> = {
  wet: 'hours',
  dirty: 'night',
  hurt: 'night',
  bandaged: 'days',
};
const SLEEPWEAR = /p[ya]jama|pjs|night(?:gown|dress|shirt|ie)/i;
/** Put on for a task, and off again within hours. */
const FOR_A_TASK = /^(?:apron|goggles|gloves|mask|headphones|towel|blanket)$/;

/** Of those, what nobody takes along to another place. */
const LEFT_BEHIND = /^(?:apron|towel|blanket)$/;

export const inAnotherPlace = (now: Appearance): Appearance => ({
  ...now,
  added: now.added.filter(({ noun }) => !LEFT_BEHIND.test(noun)),
});

export function afterLapse(now: Appearance, lapse: Lapse, isSamePlace: boolean): Appearance {
  const conditions = now.conditions.filter(({ kind }) => !isAtLeast(lapse, LASTS_UNTIL[kind]));
  if (isAtLeast(lapse, 'night')) {
    const wakesUp =
      lapse === 'night' && isSamePlace && now.instead.some(({ text }) => SLEEPWEAR.test(text));
    return { ...AS_DRESSED, instead: wakesUp ? now.instead : [], conditions };
  }
  const staysAtTask = isSamePlace || !isAtLeast(lapse, 'hours');
  return {
    ...now,
    added: now.added.filter(({ noun }) => staysAtTask || !FOR_A_TASK.test(noun)),
    conditions,
  };
}
