import { changeShot } from './change-shot';
import { chooseBackdrop, choosePalette } from './choose-colours';
import { chooseLook } from './choose-look';
import { GOLD, lighten, mix } from './colour';
import type { Look } from './look';
import type { Random } from './random';
import { readDescription } from './read/description';
import type { Prompt } from './read/prompt';
import { isOutdoors, readScene, TIMES } from './read/scene';
import { propKind, roomKind, thingColours, wallColour } from './read/things';
import { firstMeaning, toWords } from './read/words';
import type { Backdrop, Content, Palette, Prop, Room } from './subject';

export interface Given {
  /** Someone whom a reference shows. */
  look?: Look;
  /** The colours of the series' style board. */
  palette?: Palette;
}

const HULL = '#8494ad';
const USUALLY_GOLD = ['key', 'ring', 'crown', 'compass'];
const FREE_TEXT = { isCharacter: false, outfit: null };

/** Settles what a new picture shows, from the prompt, the references and the seed. */
export function chooseContent(prompt: Prompt, given: Given, random: Random): Content {
  const { name, description, style } = prompt;
  const { palette } = given;
  const text = `${name}. ${description}`;
  const kind = prompt.kind ?? guessKind(prompt, given);
  if (kind === 'Character') return chooseCharacter(prompt, given, random);
  if (kind === 'Style board') {
    const terrain = random.pick(['hills', 'mountains', 'sea', 'forest'] as const);
    const landmark = terrain === 'sea' ? 'lighthouse' : random.pick(['house', 'castle'] as const);
    return {
      board: choosePalette(description, undefined, random),
      vignette: readScene(description, {
        terrain,
        landmark,
        time: random.pick(['day', 'dawn'] as const),
      }),
    };
  }

  if (kind === 'Prop') {
    const prop = chooseProp(prompt, palette ?? style, random);
    return { prop, backdrop: chooseBackdrop(palette ?? style, [prop.main, prop.accent], random) };
  }
  const room = roomKind(name, description);
  return room
    ? chooseRoom(room, text, palette ?? style, random)
    : { scene: readScene(`${text}. ${style}`, undefined), palette };
}

/** The series' colours, and two different strong ones among them. */
function chooseTones(
  style: Palette | string,
  random: Random,
): { colours: Palette['colours']; usual: string; other: string } {
  const { colours } = typeof style === 'string' ? choosePalette(style, undefined, random) : style;
  const [dark, middle, bright] = colours;
  const strong = [lighten(dark, 0.15), middle, bright];
  const usual = random.pick(strong);
  return { colours, usual, other: random.pick(strong.filter((colour) => colour !== usual)) };
}

export function chooseProp(
  { name, description }: Pick<Prompt, 'name' | 'description'>,
  style: Palette | string,
  random: Random,
): Prop {
  const { usual, other } = chooseTones(style, random);
  const kind = propKind(name, description) ?? 'parcel';
  const named = thingColours(`${name}. ${description}`);
  const [main = USUALLY_GOLD.includes(kind) ? GOLD : usual, accent = other] = named;
  return { kind, main, accent };
}

export function chooseRoom(
  kind: Room['kind'],
  text: string,
  style: Palette | string,
  random: Random,
): { room: Room } {
  const { colours, usual, other } = chooseTones(style, random);
  const [, middle, , light, pale] = colours;
  const isShip = kind === 'bridge' || kind === 'corridor';
  const paint = random.pick([light, mix(light, pale, 0.6), mix(middle, pale, 0.6)]);
  const wall = lighten(isShip ? mix(paint, HULL, 0.8) : paint, random.between(0.1, 0.5));
  return { room: changeRoom({ kind, time: 'day', wall, main: usual, accent: other }, text) };
}

function guessKind({ description, outfit }: Prompt, given: Given): Prompt['kind'] {
  if (outfit !== null || given.look || readDescription(description).hasPerson) return 'Character';
  const isPlace = toWords(description).some(isOutdoors) || roomKind('', description);
  return !isPlace && propKind('', description) ? 'Prop' : 'Location';
}

function chooseCharacter(prompt: Prompt, given: Given, random: Random): Content {
  const { view, style, isCharacter } = prompt;
  const isSuited = !isCharacter && Boolean(given.look?.clothes.spacesuit);
  const description = readDescription(prompt.description, isSuited);
  // A view is of the kept picture, clothes and all.
  const kept = view && !prompt.changesClothes ? given.look : undefined;
  const look = kept ?? chooseLook(prompt, description, given.look, random);
  return {
    look,
    view,
    mood: description.mood,
    backdrop: backdropFor(look, given.palette ?? style, random),
  };
}

export function backdropFor(
  { person, clothes }: Look,
  style: string | Palette,
  random: Random,
): Backdrop {
  const garment = clothes.spacesuit ?? clothes.outer ?? clothes.top;
  const hat = clothes.hat?.colour ?? person.skin;
  return chooseBackdrop(style, [person.skin, person.hairColour, garment.colour, hat], random);
}

/** Changes what the words name. The picture stays the kind that it is. */
export function changeContent(before: Content, text: string, random: Random): Content {
  if (!text.trim()) return before;
  const words = toWords(text);
  if ('look' in before) {
    const wishes = readDescription(text, Boolean(before.look.clothes.spacesuit));
    const mood = wishes.mood === 'friendly' ? before.mood : wishes.mood;
    return { ...before, look: chooseLook(FREE_TEXT, wishes, before.look, random), mood };
  }
  if ('scene' in before) {
    const { terrain } = before.scene;
    const scene = readScene(text, before.scene);
    return { ...before, scene: words.includes('add') ? { ...scene, terrain } : scene };
  }
  if ('board' in before) {
    return {
      board: choosePalette(text, before.board, random),
      vignette: readScene(text, before.vignette),
    };
  }
  if ('prop' in before) {
    const { prop } = before;
    const named = thingColours(text);
    const isTrim = words.includes('with') || words.includes('add');
    const [main = prop.main, accent = prop.accent] = isTrim ? [prop.main, ...named] : named;
    const kind = (replaces(words) && propKind(text, '')) || prop.kind;
    return { ...before, prop: { kind, main, accent } };
  }
  if ('shot' in before) return { shot: changeShot(before.shot, text) };
  return { room: changeRoom(before.room, text) };
}

/** "Add a key" leaves a chest a chest. */
function replaces(words: string[]): boolean {
  return words.includes('into') || words.includes('instead');
}

function changeRoom(room: Room, text: string): Room {
  const words = toWords(text);
  const wall = wallColour(text);
  const [main = room.main, accent = room.accent] = thingColours(text).filter(
    (named) => named !== wall,
  );
  return {
    kind: (replaces(words) && roomKind(text, '')) || room.kind,
    time: firstMeaning(words, TIMES) ?? room.time,
    wall: wall ? lighten(wall, 0.3) : room.wall,
    main,
    accent,
  };
}
