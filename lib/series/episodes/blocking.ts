import { crossingIn, mayCross, type Crossing, type Named } from '@/lib/rules/episodes/crossing';
import { eyelinesOf, leadsOf, type Eyeline } from '@/lib/rules/episodes/eyelines';
import { leftToRight } from '@/lib/rules/episodes/sides';
import type { StoredScene, StoredShot } from '@/lib/rules/patches/stored-episode';
import { rosterOf } from '@/lib/rules/presence/roster';
import type { Presence } from '@/lib/rules/presence/track-scene';
import type { Directory } from './directory';
import type { ContinuityNote } from './episode.contract';
import { castNames, type Board } from './presence';

/** Where the people of a shot are on the screen. */
export interface Blocking {
  /** From screen left to right. */
  eyelines: Eyeline[];
  crossing?: Crossing;
}

const finders = new WeakMap<Directory, (text: string) => Named[]>();

/** Finds the characters whom a camera note or a direction names. */
export function namesFinder(directory: Directory): (text: string) => Named[] {
  const known = finders.get(directory);
  if (known) return known;
  const roster = rosterOf(directory.flow.characters);
  const finder = (text: string): Named[] =>
    roster.find(text).map(({ start, end, value }) => ({ start, end, names: [value] }));
  finders.set(directory, finder);
  return finder;
}

/** A frame holds the shot's own cast, whomever its words would choose. */
export function asCast(directory: Directory, shots: StoredShot[], byWords: Presence[]): Presence[] {
  return byWords.map((presence, index) => {
    const cast = castNames(directory, shots[index]!);
    const isElsewhere = presence.isElsewhere && cast.every((name) => presence.cast.includes(name));
    return {
      ...presence,
      cast,
      isElsewhere,
      present: [...new Set([...presence.present, ...cast])],
    };
  });
}

/** `presences` are from `asCast`, for all the scene's shots. */
export function blockScene(
  directory: Directory,
  { flipped }: StoredScene,
  presences: Presence[],
): (shot: StoredShot, presence: Presence) => Blocking {
  const order = (names: string[]): string[] =>
    leftToRight(directory.flow.characters, names, flipped);
  const line = { order, flipped, leads: leadsOf(presences) };
  return (shot, presence) => {
    const eyelines = eyelinesOf(line, presence);
    return { eyelines, crossing: crossingIn(shot, eyelines, presence, namesFinder(directory)) };
  };
}

function messageOf({ name, words }: Crossing, eyelines: Eyeline[]): string {
  const { side, faces } = eyelines.find((one) => one.name === name) ?? {};
  const place = `${side ? `at screen ${side}` : 'in the middle'}${faces ? `, facing ${faces}` : ''}`;
  const why = name ? `: the scene has ${name} ${place}` : '';
  return `"${words}" crosses the line${why}. The prompt follows these words. Reword them, or flip the scene’s sides.`;
}

type Note = Pick<ContinuityNote, 'code' | 'name' | 'message'>;

/** For the shot at an index, the note on words that contradict its scene's sides. */
export function crossingNoteFinder(
  directory: Directory,
  { scene, shots }: Board[number],
  byWords: Presence[],
): (index: number) => Note[] {
  if (!shots.some(mayCross)) return () => [];
  const presences = asCast(directory, shots, byWords);
  const block = blockScene(directory, scene, presences);
  return (index) => {
    const [shot, presence] = [shots[index]!, presences[index]!];
    if (!mayCross(shot)) return [];
    const { crossing, eyelines } = block(shot, presence);
    if (!crossing) return [];
    return [{ code: 'crosses_line', name: crossing.name, message: messageOf(crossing, eyelines) }];
  };
}

/** Redrawing the frame or marking it as still good ends this note, so it cannot be settled. */
export const DRAWN_BEFORE_FLIP: Note = {
  code: 'drawn_before_flip',
  name: '',
  message:
    'The frame was drawn before the scene’s sides were flipped, so it crosses the line. Redraw it, or mark it as still good.',
};
