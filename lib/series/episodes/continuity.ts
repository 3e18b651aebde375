// The notes on an episode's shots: what a person should look at before a frame is bought.
import { titleCardOf } from '@/lib/rules/episodes/title-card';
import { MAX_SETTLED_NOTES } from '@/lib/rules/limits';
import { nameKey } from '@/lib/rules/names';
import { boardOf, type StoredEpisode } from '@/lib/rules/patches/stored-episode';
import { castNotes } from '@/lib/rules/presence/cast-notes';
import { mapInSteps, type Steps } from '@/lib/rules/steps';
import { crossingNoteFinder } from './blocking';
import type { Directory } from './directory';
import type { ContinuityNote } from './episode.contract';
import { presenceFinder, type Board, type PresenceIn } from './presence';
import { resolveCast } from './show-parts';

function* allNotes(
  directory: Directory,
  { scene, shots }: Board[number],
  presenceIn: PresenceIn,
): Steps<ContinuityNote[]> {
  const presences = yield* presenceIn(scene.id);
  const lastWorn = new Map<string, string>();
  const crossingAt = crossingNoteFinder(directory, { scene, shots }, presences);
  const notes = yield* mapInSteps(presences, (presence, index): ContinuityNote[] => {
    const shot = shots[index];
    if (!shot || titleCardOf(shot) !== undefined) return [];
    const members = resolveCast(directory, shot.cast, scene.outfits);
    const changes = members.flatMap(({ character: { name }, clothes: { name: outfit } }) => {
      const before = lastWorn.get(name) ?? outfit;
      lastWorn.set(name, outfit);
      const message = `${name} changes from "${before}" to "${outfit}" within the scene.`;
      return before === outfit ? [] : { code: 'outfit_changes' as const, name, message };
    });
    const cast = members.map(({ character }) => character.name);
    const { camera, isCastByWords } = shot;
    return [
      ...changes,
      ...castNotes(presence, { cast, camera, isCastByWords }),
      ...crossingAt(index),
    ].map((note) => ({
      ...note,
      sceneId: scene.id,
      shotId: shot.id,
    }));
  });
  return notes.flat();
}

/** With a character's id, so that a settled note stays settled through a rename. */
function keyOf({ characters }: Directory, { code, name }: ContinuityNote): string {
  return `${code} ${characters.find(name)?.id ?? nameKey(name)}`.slice(0, 200);
}

/** The notes on these scenes of the board that nobody has settled. */
export function* notesOn(
  directory: Directory,
  board: Board,
  scenes: Board,
): Steps<ContinuityNote[]> {
  const presenceIn = presenceFinder(directory, board);
  const open: ContinuityNote[] = [];
  for (const one of scenes) {
    const notes = yield* allNotes(directory, one, presenceIn);
    if (notes.length === 0) continue;
    const settled = new Map(one.shots.map(({ id, settledNotes }) => [id, settledNotes]));
    for (const note of notes)
      if (!settled.get(note.shotId)?.includes(keyOf(directory, note))) open.push(note);
  }
  return open;
}

/** For a caller that asks shot by shot. A scene is read when one of its shots is first asked for. */
export function shotNotesFinder(
  directory: Directory,
  board: Board,
): (sceneIndex: number, shotId: string) => Steps<ContinuityNote[]> {
  const [read, byShot] = [new Set<number>(), new Map<string, ContinuityNote[]>()];
  return function* (sceneIndex, shotId) {
    const scene = board[sceneIndex];
    if (scene && !read.has(sceneIndex)) {
      read.add(sceneIndex);
      for (const note of yield* notesOn(directory, board, [scene]))
        byShot.set(note.shotId, [...(byShot.get(note.shotId) ?? []), note]);
    }
    return byShot.get(shotId) ?? [];
  };
}

/**
 * Hides the notes that the shots of `settled` have now. A shot of `reworded` forgets those that it
 * no longer has, so that they show if they come again. It changes `episode`.
 */
export function* settleNotes(
  directory: Directory,
  episode: StoredEpisode,
  settled: Set<string>,
  reworded: Set<string>,
): Steps {
  const isDue = ({ id, settledNotes }: StoredEpisode['shots'][number]): boolean =>
    settled.has(id) || (settledNotes.length > 0 && reworded.has(id));
  if (!episode.shots.some(isDue)) return;
  const board = boardOf(episode);
  const presenceIn = presenceFinder(directory, board);
  for (const one of board.filter(({ shots }) => shots.some(isDue))) {
    const keys = new Map<string, string[]>();
    for (const note of yield* allNotes(directory, one, presenceIn))
      keys.set(note.shotId, [...(keys.get(note.shotId) ?? []), keyOf(directory, note)]);
    for (const shot of one.shots.filter(isDue)) {
      const now = (keys.get(shot.id) ?? []).slice(0, MAX_SETTLED_NOTES);
      shot.settledNotes = now.filter(
        (key) => settled.has(shot.id) || shot.settledNotes.includes(key),
      );
    }
  }
}
