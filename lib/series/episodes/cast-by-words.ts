// A shot that nobody has given a cast has the people whom its words name, also as those words change.
import { speechesOf } from '@/lib/rules/episodes/dialogue';
import { boardOf, type StoredEpisode, type StoredShot } from '@/lib/rules/patches/stored-episode';
import { fullCastOf } from '@/lib/rules/presence/framing';
import type { Directory } from './directory';
import { castNames, characterIdOf, presenceFinder } from './presence';
import { writtenDialogue } from './stored-dialogue';

/** What a save says of a shot. */
export interface SavedShot {
  id: string;
  statesCast: boolean;
  /** The shot that it takes over. */
  join?: string;
}

const peopleIn = (cast: string[]): string => cast.map(characterIdOf).sort().join();
export const isSamePeople = (a: string[], b: string[]): boolean => peopleIn(a) === peopleIn(b);

/** What is said outdates no frame, so only who says it, and how, may change the cast. */
function castingWordsOf({ action, camera, dialogue }: StoredShot): string {
  const cues = speechesOf(writtenDialogue(dialogue)).map(({ speaker, aside }) => [speaker, aside]);
  return JSON.stringify([action, camera, cues]);
}

/** Whether a new shot is a copy of `source`, or the second half of it. */
function isTakenFrom(shot: StoredShot, source: StoredShot): boolean {
  const spoken = ({ dialogue }: StoredShot): string[] =>
    speechesOf(writtenDialogue(dialogue)).map(({ text }) => text);
  const [parts, whole] = [
    [shot.action, ...spoken(shot)],
    [source.action, ...spoken(source)].join(),
  ];
  return (
    isSamePeople(shot.cast, source.cast) &&
    parts.some(Boolean) &&
    parts.every((part) => whole.includes(part))
  );
}

/**
 * Casts the shots of a save whose words are new, and notes whose cast a person has now chosen. It
 * changes `edited`, and yields for `inSlices`. No other shot is touched, so none is outdated.
 */
export function* castByWords(
  directory: Directory,
  current: StoredEpisode,
  edited: StoredEpisode,
  saved: SavedShot[],
): Generator<void, void> {
  if (saved.length === 0) return;
  const before = new Map(current.shots.map((shot) => [shot.id, shot]));
  const saves = new Map<string, SavedShot>();
  for (const one of saved)
    saves.set(one.id, { ...one, statesCast: one.statesCast || !!saves.get(one.id)?.statesCast });

  /** The shot that it was, or was copied from. A cast that is sent back as it was read is no choice. */
  function follow(shot: StoredShot, save: SavedShot, previousId = ''): StoredShot | undefined {
    const [was, previous] = [before.get(shot.id), before.get(previousId)];
    if (!was) {
      const source =
        save.statesCast && previous && isTakenFrom(shot, previous) ? previous : undefined;
      shot.isCastByWords = source?.isCastByWords ?? !save.statesCast;
      shot.settledNotes = [...(source?.settledNotes ?? [])];
      return source;
    }
    const joined = before.get(save.join ?? '');
    const expected = [...new Set([...was.cast, ...(joined?.cast ?? [])].map(characterIdOf))];
    const isChosen = save.statesCast && !isSamePeople(shot.cast, expected);
    if (isChosen || (joined && save.statesCast && !joined.isCastByWords))
      shot.isCastByWords = false;
    return was;
  }

  const board = boardOf(edited);
  const presenceIn = presenceFinder(directory, board);
  for (const { scene, shots } of board) {
    const reworded = shots.flatMap((shot, index) => {
      const save = saves.get(shot.id);
      const was = save && follow(shot, save, shots[index - 1]?.id);
      if (!save || !shot.isCastByWords) return [];
      if (was && castingWordsOf(was) === castingWordsOf(shot)) return [];
      // A cast that is stated beside new words stays, unless it was only carried over to a part.
      const isStated = save.statesCast && was?.id === shot.id;
      return { shot, index, isStated };
    });
    for (const { shot, index, isStated } of reworded) {
      yield;
      const presence = (yield* presenceIn(scene.id))[index];
      if (!presence) continue;
      // An import also casts listeners whom no word names. Those stay, but none is added.
      const had = castNames(directory, shot);
      const ids = fullCastOf(presence, shot)
        .filter((name) => presence.cast.includes(name) || had.includes(name))
        .flatMap((name) => directory.characters.find(name)?.id ?? []);
      if (isSamePeople(shot.cast, ids)) continue;
      // Those who stay keep their outfits.
      const dressed = (id: string): string =>
        shot.cast.find((one) => characterIdOf(one) === id) ?? id;
      if (isStated) shot.isCastByWords = false;
      else shot.cast = ids.map(dressed);
    }
  }
}
