import { z } from 'zod';
import { colour, lookSchema, moodSchema, sceneSchema } from './look';

// prettier-ignore
const PROP_KINDS = [
  'sword', 'shield', 'staff', 'blaster', 'key', 'book', 'map', 'letter', 'lantern', 'bottle', 'mug',
  'teapot', 'chest', 'bag', 'compass', 'clock', 'camera', 'radio', 'phone', 'laptop', 'telescope',
  'hammer', 'wrench', 'guitar', 'umbrella', 'plant', 'amulet', 'ring', 'crown', 'robot', 'car',
  'bicycle', 'rocket', 'parcel',
] as const;

// prettier-ignore
const ROOM_KINDS = [
  'lounge', 'bedroom', 'kitchen', 'office', 'library', 'shop', 'cafe', 'workshop', 'bridge',
  'corridor',
] as const;

const paletteSchema = z.object({
  paper: colour,
  /** The darkest, a middle tone, the accent, a light tone and the palest. */
  colours: z.tuple([colour, colour, colour, colour, colour]),
});

const backdropSchema = z.object({
  paper: colour,
  /** The tone behind the standing figure. */
  halo: colour,
  /** The tone behind the portrait. */
  panel: colour,
});

const roomSchema = z.object({
  kind: z.enum(ROOM_KINDS),
  time: sceneSchema.shape.time,
  wall: colour,
  main: colour,
  accent: colour,
});

const propSchema = z.object({ kind: z.enum(PROP_KINDS), main: colour, accent: colour });

const seedsSchema = z.object({ layout: z.uint32(), detail: z.uint32() });
const outdoorsSchema = z.object({ scene: sceneSchema, palette: paletteSchema.optional() });
const indoorsSchema = z.object({ room: roomSchema });

// prettier-ignore
const FEELINGS = [
  'glad', 'laughing', 'sad', 'angry', 'afraid', 'amazed', 'doubtful', 'sly', 'determined', 'asleep',
  'speaking',
] as const;
const GESTURES = [
  'wave',
  'point',
  'cheer',
  'run',
  'walk',
  'sit',
  'think',
  'shrug',
  'talk',
] as const;

const actorSchema = z.object({
  look: lookSchema,
  feeling: z.enum(FEELINGS).optional(),
  gesture: z.enum(GESTURES).optional(),
});

/** A frame has no room for more. */
export const MAX_ACTORS = 12;
export const MAX_PROPS = 6;

const shotSchema = z.object({
  framing: z.enum([
    'vista',
    'wide',
    'full',
    'medium',
    'shoulder',
    'bust',
    'face',
    'eyes',
    'insert',
  ]),
  angle: z.enum(['low', 'high', 'dutch']).optional(),
  place: z.union([outdoorsSchema, indoorsSchema]),
  /** The seeds of the location's own picture, which put its furniture where it was. */
  placeSeeds: seedsSchema,
  glow: colour.optional(),
  isDim: z.boolean(),
  weather: z.enum(['rain', 'snow', 'fog']).optional(),
  cast: z.array(actorSchema).max(MAX_ACTORS),
  props: z.array(propSchema.extend({ holder: z.int().optional() })).max(MAX_PROPS),
});

const contentSchema = z.union([
  z.object({
    look: lookSchema,
    view: z.enum(['turnaround', 'expressions']).optional(),
    mood: moodSchema.optional(),
    backdrop: backdropSchema.optional(),
  }),
  outdoorsSchema,
  indoorsSchema,
  z.object({ shot: shotSchema }),
  z.object({ prop: propSchema, backdrop: backdropSchema }),
  z.object({ board: paletteSchema, vignette: sceneSchema }),
]);

export const subjectSchema = contentSchema.and(z.object({ seeds: seedsSchema.optional() }));

/** What a sketch shows. */
export type Content = z.infer<typeof contentSchema>;
/**
 * A sketch's content and arrangement. It is embedded in the file, so any copy can be a reference.
 */
export type Subject = z.infer<typeof subjectSchema>;
export type Palette = z.infer<typeof paletteSchema>;
export type Backdrop = z.infer<typeof backdropSchema>;
export type Room = z.infer<typeof roomSchema>;
export type Prop = z.infer<typeof propSchema>;
export type Shot = z.infer<typeof shotSchema>;
export type Actor = z.infer<typeof actorSchema>;
