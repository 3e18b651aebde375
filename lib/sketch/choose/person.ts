import { brightness, GOLD, INK } from '../colour';
import type { HairStyle, Person } from '../look';
import type { Random } from '../random';
import { HAIR_COLOURS, SKIN_TONES } from '../read/colour-words';
import type { PersonWishes } from '../read/person';

// prettier-ignore
const USUAL_HAIR: Record<Person['gender'], HairStyle[]> = {
  feminine: ['Long', 'LongBangs', 'LongCurly', 'Medium', 'MediumBangsFilled', 'MediumLong',
    'MediumShort', 'BangsFilled', 'Bun', 'BunCurly'],
  masculine: ['Short', 'ShortCurly', 'ShortMessy', 'ShortVolumed', 'Pomp', 'ShavedSides',
    'TwistsVolumed'],
  neutral: ['ShortMessy', 'ShortVolumed', 'MediumShort', 'ShavedRight', 'Twists', 'Afro'],
};

const { black, brown, chestnut, auburn, blonde, grey, silver, white } = HAIR_COLOURS;
const { fair, light, olive, tan, brown: brownSkin, dark } = SKIN_TONES;

/** What the text asks for wins, then the kept person, and the seed decides the rest. */
export function choosePerson(
  wishes: PersonWishes,
  kept: Person | undefined,
  random: Random,
): Person {
  const gender =
    kept?.gender ??
    wishes.gender ??
    (wishes.beard ? 'masculine' : random.pick(['feminine', 'masculine', 'neutral'] as const));
  const age = wishes.age ?? kept?.age ?? wishes.impliedAge ?? 'adult';
  const skin = wishes.skin ?? kept?.skin ?? random.pick([fair, light, olive, tan, brownSkin, dark]);
  const hairColour =
    wishes.hairColour ?? kept?.hairColour ?? wishes.beardColour ?? naturalHair(age, skin, random);
  const styles = wishes.hair?.(gender);
  const glasses = chooseOptional(wishes.glasses, kept?.glasses, random);
  const keptFrames = kept?.glasses === glasses ? kept.glassesColour : undefined;
  const keptBeardColour = kept?.beard ? kept.beardColour : undefined;

  return {
    gender,
    age,
    skin,
    hairColour,
    build: wishes.build ?? kept?.build ?? random.pick(['slim', 'average', 'average'] as const),
    height: wishes.height ?? kept?.height ?? 'average',
    freckles: wishes.freckles ?? kept?.freckles ?? false,
    earrings:
      wishes.earrings ??
      kept?.earrings ??
      (gender === 'feminine' && age !== 'child' && random.chance(0.7)),
    hair: styles
      ? keepOrPick(styles, kept?.hair, random)
      : (kept?.hair ?? random.pick(USUAL_HAIR[gender])),
    tail: wishes.tail ?? (styles ? null : (kept?.tail ?? null)),
    beard: chooseOptional(wishes.beard, kept?.beard, random),
    beardColour: wishes.beardColour ?? keptBeardColour ?? hairColour,
    glasses,
    glassesColour: wishes.glassesColour ?? keptFrames ?? plainFrames(glasses, skin),
  };
}

function naturalHair(age: Person['age'], skin: string, random: Random): string {
  if (age === 'elder') return random.pick([grey, silver, white]);
  if (skin === fair || skin === light) return random.pick([black, brown, chestnut, auburn, blonde]);
  return random.pick([black, black, HAIR_COLOURS.dark]);
}

/** Dark frames on dark skin would run together with the eyes and brows. */
function plainFrames(glasses: Person['glasses'], skin: string): string {
  return glasses?.startsWith('Glass') && brightness(skin) < 0.42 ? GOLD : INK;
}

function keepOrPick<T>(options: readonly T[], kept: T | undefined, random: Random): T {
  return kept !== undefined && options.includes(kept) ? kept : random.pick(options);
}

function chooseOptional<T>(
  options: readonly T[] | null | undefined,
  kept: T | null | undefined,
  random: Random,
): T | null {
  if (options === undefined) return kept ?? null;
  return options && keepOrPick(options, kept ?? undefined, random);
}
