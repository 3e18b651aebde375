import { GOLD, lighten, mix } from '../colour';
import type { Random } from '../random';
import type { Prompt } from '../read/prompt';
import { TIMES } from '../read/scene';
import { propKind, roomKind, thingColours, wallColour } from '../read/things';
import { firstMeaning, toWords } from '../read/words';
import type { Palette, Prop, Room } from '../subject';
import { choosePalette } from './colours';

const HULL = '#8494ad';
const USUALLY_GOLD = ['key', 'ring', 'crown', 'compass'];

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

/** "Add a key" leaves a chest a chest. */
function replaces(words: string[]): boolean {
  return words.includes('into') || words.includes('instead');
}

export function changeRoom(room: Room, text: string): Room {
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

export function changeProp(prop: Prop, text: string): Prop {
  const words = toWords(text);
  const named = thingColours(text);
  const isTrim = words.includes('with') || words.includes('add');
  const [main = prop.main, accent = prop.accent] = isTrim ? [prop.main, ...named] : named;
  return { kind: (replaces(words) && propKind(text, '')) || prop.kind, main, accent };
}
