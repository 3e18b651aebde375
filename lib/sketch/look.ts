import { z } from 'zod';

/** The solid Open Peeps styles. The outlined ones would leave the hair skin-coloured. */
// prettier-ignore
const HAIR_STYLES = [
  'Afro', 'Bald', 'BangsFilled', 'BantuKnots', 'Bun', 'BunCurly', 'Buns', 'CornRowsFilled',
  'FlatTop', 'Long', 'LongAfro', 'LongBangs', 'LongCurly', 'Medium', 'MediumBangsFilled',
  'MediumLong', 'MediumShort', 'MediumStraight', 'Pomp', 'ShavedRight', 'ShavedSides',
  'ShavedWavy', 'Short', 'ShortCurly', 'ShortMessy', 'ShortScratch', 'ShortVolumed', 'Twists',
  'TwistsVolumed',
] as const;

// prettier-ignore
const BEARDS = [
  'Chin', 'Full', 'FullMajestic', 'FullMedium', 'Goatee', 'GoateeCircle', 'Handlebars',
  'Imperial', 'PaintersFilled', 'Swashbuckler', 'Stubble',
] as const;

// prettier-ignore
const GLASSES = [
  'Eyepatch', 'GlassAviator', 'GlassButterfly', 'GlassClubmaster', 'GlassRound',
  'GlassRoundThick', 'SunglassClubmaster', 'SunglassWayfarer',
] as const;

export const colour = z.string().regex(/^#[0-9a-f]{6}$/);

const personSchema = z.object({
  gender: z.enum(['feminine', 'masculine', 'neutral']),
  age: z.enum(['child', 'teen', 'adult', 'elder']),
  build: z.enum(['slim', 'average', 'broad', 'heavy']),
  height: z.enum(['short', 'average', 'tall']),
  skin: colour,
  freckles: z.boolean(),
  earrings: z.boolean(),
  hair: z.enum(HAIR_STYLES),
  hairColour: colour,
  tail: z.enum(['ponytail', 'braid', 'pigtails']).nullable(),
  beard: z.enum(BEARDS).nullable(),
  beardColour: colour,
  glasses: z.enum(GLASSES).nullable(),
  glassesColour: colour,
});

const fabricSchema = z.object({
  colour,
  pattern: z.enum(['stripes', 'checks', 'dots']).optional(),
  accent: colour.optional(),
});

function garment<const Kinds extends readonly [string, ...string[]]>(kinds: Kinds) {
  return fabricSchema.extend({ kind: z.enum(kinds) });
}

// prettier-ignore
const HATS = [
  'beanie', 'cap', 'brimmed', 'tophat', 'captain', 'pointed', 'beret', 'crown', 'toque', 'hijab',
  'turban',
] as const;

const clothesSchema = z.object({
  top: garment(['tshirt', 'tank', 'shirt', 'sweater', 'turtleneck', 'hoodie', 'dress', 'robe']),
  bottom: garment(['trousers', 'shorts', 'skirt', 'overalls']),
  shoes: garment(['shoes', 'sneakers', 'boots', 'barefoot']),
  outer: garment(['jacket', 'blazer', 'coat', 'cardigan', 'vest']).nullable(),
  cape: garment(['cape']).nullable(),
  apron: garment(['apron']).nullable(),
  neck: garment(['scarf', 'tie', 'bowtie']).nullable(),
  hat: garment(HATS).nullable(),
  spacesuit: garment(['spacesuit']).nullable(),
});

/** Tailoring that descriptions leave open, so that candidates in the same clothes still differ. */
const cutSchema = z.object({
  wideLegs: z.boolean(),
  cuffed: z.boolean(),
  tucked: z.boolean(),
  skirtHem: z.int().min(400).max(700),
  jacketHem: z.int().min(250).max(350),
  /** Half the gap between the fronts of a jacket or coat. */
  opening: z.int().min(0).max(40),
});

/**
 * All that the drawing knows of a character. It holds only listed names, numbers and hex colours,
 * which keeps a prompt's text and a reference's metadata out of the SVG.
 */
export const lookSchema = z.object({
  person: personSchema,
  clothes: clothesSchema,
  cut: cutSchema,
});

export const sceneSchema = z.object({
  terrain: z.enum(['hills', 'sea', 'forest', 'desert', 'mountains', 'snow', 'city', 'space']),
  time: z.enum(['dawn', 'day', 'dusk', 'night', 'overcast']),
  landmark: z.enum(['lighthouse', 'house', 'castle', 'boat']).nullable(),
  ground: colour.optional(),
});

export const moodSchema = z.enum(['friendly', 'cheerful', 'determined', 'stern', 'sad', 'sly']);

export type Look = z.infer<typeof lookSchema>;
export type Person = Look['person'];
export type Clothes = Look['clothes'];
export type Cut = Look['cut'];
export type Slot = keyof Clothes;
export type Garment<S extends Slot = Slot> = NonNullable<Clothes[S]>;
export type Fabric = z.infer<typeof fabricSchema>;
export type HairStyle = Person['hair'];
export type Scene = z.infer<typeof sceneSchema>;
export type Mood = z.infer<typeof moodSchema>;

export function coversHair(hat: Clothes['hat']): boolean {
  return hat?.kind === 'hijab' || hat?.kind === 'turban';
}

/** A dress or a robe, which takes the place of trousers or a skirt. */
export function isOnePiece(top: Clothes['top']): boolean {
  return top.kind === 'dress' || top.kind === 'robe';
}
