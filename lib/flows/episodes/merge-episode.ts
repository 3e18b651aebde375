import { invalidField } from '@/lib/platform/errors';
import { applySave } from '../apply-save';
import type { Node } from '../document-shape';
import type { Conflict } from '../merge-fields';
import { Arrangement } from './arrangement';
import type { Directory } from './directory';
import { noSuchPart } from './load-episode';
import type { EpisodePatch, ShotPatch } from './save-episode.contract';
import { storeScene, storeShot } from './store-parts';
import {
  boardOf,
  EPISODE_SHAPE,
  inStoredOrder,
  type StoredEpisode,
  type StoredScene,
  type StoredShot,
} from './stored-episode';

/** A patch whose season is an id already. */
export type BoardPatch = Omit<EpisodePatch, 'season'> & { season?: string };

type Listed = ShotPatch & { id: string };

/** Gives each scene and shot of the patch its id and its place. */
function arrange(
  directory: Directory,
  board: Arrangement,
  patch: BoardPatch,
): { scenes: (Partial<StoredScene> & { id: string })[]; shots: Listed[] } {
  const withId = (shot: ShotPatch): Listed => ({ ...shot, id: board.shot(shot.id).id });
  const seen = new Map(
    boardOf(board.base).map(({ scene, shots }) => [scene.id, shots.map(({ id }) => id)]),
  );
  const listed = (patch.scenes ?? []).map((one) => {
    const base = board.scene(one.id);
    const shots = (one.shots ?? []).map(withId);
    board.listShots(base.id, shots, seen.get(base.id) ?? []);
    return { id: base.id, afterId: one.afterId, fields: storeScene(directory, base, one), shots };
  });
  board.listScenes(listed);

  let lastAdded: { id: string; anchor?: string } | undefined;
  const loose = (patch.shots ?? []).map((one) => {
    const shot = withId(one);
    // New shots that name the same one, or none, follow each other.
    const follows = !one.id && (one.afterId === undefined || one.afterId === lastAdded?.anchor);
    const afterId = follows ? lastAdded?.id : one.afterId;
    if (!one.id && !afterId) {
      throw invalidField(
        'shots',
        'a new shot needs an afterId',
        'Or list it under its scene, in scenes.',
      );
    }
    if (afterId !== undefined) board.move({ id: shot.id, afterId: afterId || undefined });
    if (!one.id) lastAdded = { id: shot.id, anchor: one.afterId ?? lastAdded?.anchor };
    return shot;
  });
  for (const move of patch.move ?? []) board.move(move);
  return {
    scenes: listed.map(({ id, fields }) => ({ ...fields, id })),
    shots: [...listed.flatMap(({ shots }) => shots), ...loose],
  };
}

/** A scene goes with the shots that it is left with. */
function removalsOf(board: Arrangement, shots: StoredShot[], remove: string[] = []): string[] {
  const unknown = remove.find((id) => !board.scenes.has(id) && !board.shots.has(id));
  if (unknown) throw noSuchPart(unknown);
  const named = new Set(remove);
  return [...remove, ...shots.map(({ id }) => id).filter((id) => named.has(board.sceneOf(id)))];
}

/** As `applySave`, for an episode: names become ids, and shots can change their scene. */
export function mergeEpisode(
  directory: Directory,
  { current, base }: { current: StoredEpisode; base: StoredEpisode },
  patch: BoardPatch,
): { document: StoredEpisode; conflicts: Conflict[] } {
  const board = new Arrangement(current, base, patch.version !== undefined);
  const { scenes, shots } = arrange(directory, board, patch);

  const outfitsOnceSaved = (episode: StoredEpisode): Map<string, string[] | undefined> =>
    new Map(
      [...episode.scenes, ...scenes.filter((one) => one.outfits)].map(({ id, outfits }) => [
        id,
        outfits,
      ]),
    );
  const [savedOutfits, expectedOutfits] = [outfitsOnceSaved(current), outfitsOnceSaved(base)];
  const shotFields = shots.map((one): Node => {
    const shot = board.shot(one.id);
    // An echo repeats the outfits that were shown. Any other save names those that it wants.
    const expected = board.isEcho
      ? undefined
      : expectedOutfits.get(board.placed.get(shot.id) ?? shot.scene);
    const seen = expected ?? board.scenes.get(shot.scene)?.outfits ?? [];
    const saved = savedOutfits.get(board.sceneOf(shot.id)) ?? [];
    return { ...storeShot(directory, shot, { seen, saved }, one), id: shot.id };
  });

  // What is new starts blank in both versions, and is then edited and moved as the rest is.
  const withAdded = (episode: StoredEpisode): StoredEpisode => ({
    ...episode,
    scenes: [...episode.scenes, ...board.added.scenes],
    shots: [...episode.shots, ...board.added.shots],
  });
  const versions = { current: withAdded(current), base: withAdded(base) };
  const remove = removalsOf(board, versions.current.shots, patch.remove);
  const { document, conflicts } = applySave(EPISODE_SHAPE, versions, {
    ...patch,
    scenes,
    shots: [...shotFields, ...[...board.placed].map(([id, scene]) => ({ id, scene }))],
    remove,
    move: board.moves,
  });

  const gone = new Set(document.shots.map(({ scene }) => scene));
  for (const { id } of document.scenes) gone.delete(id);
  for (const id of gone) conflicts.push({ path: `scenes.${id}`, current: null });
  return {
    document: { ...document, shots: inStoredOrder(document.shots) },
    conflicts: [...board.conflicts, ...conflicts],
  };
}
