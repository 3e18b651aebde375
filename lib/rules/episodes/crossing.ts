import type { Presence } from '../presence/track-scene';
import { opposite, type Eyeline } from './eyelines';
import type { Side } from './sides';

/** What a creator has written of a shot. */
type Words = Record<'action' | 'camera' | 'prompt', string>;

/** Someone whom a text names. */
export type Named = Pick<Presence['references'][number], 'start' | 'end' | 'names'>;

/** Words of a shot that contradict its scene's sides. */
export interface Crossing {
  /** Empty where the camera as a whole is on the wrong side. */
  name: string;
  words: string;
}

const MAY_CROSS = /left|right|side|line|axis|180/i;

/** Cheap, so that most shots of a long episode need no closer reading. */
export function mayCross({ action, camera, prompt }: Words): boolean {
  return MAY_CROSS.test(`${action} ${camera} ${prompt}`);
}

const CROSSES = /\b(?:cross(?:es|ed|ing)?|across|jump(?:s|ing)?) the (?:180|line|axis)\b/i;
const FORBIDS = /\b(?:not|never|without|don['’]t|no)\b/i;
const FAR_SIDE = /\bfrom the (?:other|opposite|reverse) side\b(?! of (?!the (?:line|axis)))/i;

const OF_SCREEN = String.raw`(?:screen|frame|camera)[ -]`;
/** So that "looks right at her" and "the right moment" name no side. */
const ENDS = String.raw`(?= ?(?:$|[,.;:)])| (?:side|of|while|as|with|toward|towards|and (?!left|right))\b)`;
const BEING = String.raw`(?:,? ?\(?(?:is|are|now|stands?|standing|sits?|sitting|seated|waits?|waiting|kneels?|lies|leans?|framed|placed))*,? ?\(?`;
const PLACE = String.raw`(?:(?:(?:on|at|to|in) )?(?:the )?(?:far )?${OF_SCREEN}(left|right)\b|(?:on|at|to) (?:the )?(?:far )?(left|right)${ENDS}|(?:the )?(left|right)(?= of\b))`;

const PLACED_AFTER = new RegExp(`^${BEING}${PLACE}`, 'i');
const PLACED_BEFORE = new RegExp(String.raw`(?:^|[.;] )${PLACE}(?:,| is| stands| sits) $`, 'i');
/** A camera note is terse: "Mara left, Pim right". */
const PLACED_TERSELY = /^ (left|right)(?= ?(?:$|[,.;)]))/i;
const PLACED_ALONE = new RegExp(`(?:^|[,.;] )${BEING}${PLACE}`, 'i');
const OF_SOMETHING = /^(?: side)? of (?!(?:the )?(?:frame|screen|shot|picture)\b)/i;
const OVER = /\bover $/i;
const SHOULDER = /^(?:['’]s?)? (left|right) shoulder/i;
const LOOKS = new RegExp(
  String.raw`\b(?:look|glanc|star|gaz|fac)(?:e|es|s|ing)? (?:off[ -]?)?(?:to(?:wards?)? )?(?:the )?(?:${OF_SCREEN}(left|right)\b|(left|right)${ENDS})`,
  'gi',
);
/** A placing is read this far from its name, which keeps the reading linear. */
const REACH = 60;

const sideIn = ([, ...groups]: RegExpMatchArray): Side =>
  groups.find(Boolean)?.toLowerCase() === 'left' ? 'left' : 'right';

function misplaced(text: string, people: Named[], row: Eyeline[], isNote: boolean): Crossing[] {
  const placeOf = (name = ''): number => row.findIndex((one) => one.name === name);
  return people.flatMap(({ start, end, names: [name = '', another] }, at): Crossing | [] => {
    const eyeline = row[placeOf(name)];
    if (!eyeline || another) return [];
    const [before, after] = [
      text.slice(Math.max(0, start - REACH), start),
      text.slice(end, end + REACH),
    ];
    const crossing = (from: number, to: number): Crossing => ({
      name,
      words: text.slice(from, to).replace(/^[.;] /, ''),
    });

    // Whoever is at screen right with their back to the camera is seen past on their left.
    const shoulder = isNote && OVER.test(before) && SHOULDER.exec(after);
    if (shoulder)
      return sideIn(shoulder) === eyeline.side ? crossing(start, end + shoulder[0].length) : [];

    const placed = PLACED_AFTER.exec(after) ?? (isNote ? PLACED_TERSELY.exec(after) : null);
    if (placed) {
      const last = end + placed[0].length;
      const of = OF_SOMETHING.exec(text.slice(last, last + REACH));
      if (!of) return sideIn(placed) === eyeline.side ? [] : crossing(start, last);
      const other = people[at + 1];
      const otherPlace = other?.start === last + of[0].length ? placeOf(other.names[0]) : -1;
      if (!other || otherPlace < 0) return [];
      const side = placeOf(name) < otherPlace ? 'left' : 'right';
      return sideIn(placed) === side ? [] : crossing(start, other.end);
    }
    const led = PLACED_BEFORE.exec(before);
    return led && sideIn(led) !== eyeline.side ? crossing(start - led[0].length, end) : [];
  });
}

function misdirected(text: string, people: Named[], row: Eyeline[], isNote: boolean): Crossing[] {
  let next = 0;
  return [...text.matchAll(LOOKS)].flatMap((match): Crossing | [] => {
    while ((people[next]?.end ?? Infinity) <= match.index) next++;
    const name = people[next - 1]?.names[0] ?? (row.length === 1 ? row[0]?.name : undefined);
    const eyeline = row.find((one) => one.name === name);
    if (!eyeline?.faces || sideIn(match) !== opposite(eyeline.faces)) return [];
    // In the action, someone may well look away at something else.
    return isNote || eyeline.looksAt.length > 0 ? { name: eyeline.name, words: match[0] } : [];
  });
}

function misplacedAlone(text: string, [only, another]: Eyeline[]): Crossing[] {
  const placed = only && !another && PLACED_ALONE.exec(text);
  if (!placed || OF_SOMETHING.test(text.slice(placed.index + placed[0].length))) return [];
  return sideIn(placed) === only.side
    ? []
    : [{ name: only.name, words: placed[0].replace(/^[,.;] /, '') }];
}

/** The first thing in a shot's English words that contradicts its eyelines. */
export function crossingIn(
  shot: Words,
  row: Eyeline[],
  { references }: Presence,
  namesIn: (text: string) => Named[],
): Crossing | undefined {
  if (row.length === 0 || !mayCross(shot)) return undefined;
  const { action, camera, prompt } = shot;
  const notes = [camera, prompt];
  const [words] =
    notes.map((text) => !FORBIDS.test(text) && CROSSES.exec(text)).find(Boolean) ||
    (FAR_SIDE.exec(camera) ?? []);
  if (words) return { name: '', words };
  const actors = references.filter(({ role }) => role !== 'owner');
  return [
    ...notes.flatMap((text) => {
      const people = namesIn(text);
      return [
        ...misplaced(text, people, row, true),
        ...(people.length === 0 ? misplacedAlone(text, row) : []),
        ...misdirected(text, people, row, true),
      ];
    }),
    ...misplaced(action, actors, row, false),
    ...misdirected(
      action,
      actors.filter(({ role }) => role === 'subject'),
      row,
      false,
    ),
  ][0];
}
