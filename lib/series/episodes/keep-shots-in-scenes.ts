import { inStoredOrder, type StoredEpisode } from '@/lib/rules/patches/stored-episode';
import type { Restoration } from '../versions/restoration';
import type { SkippedEdit } from '../versions/undo-edits';

function skippedEditOf(id: string, path: string, reason: SkippedEdit['reason']): SkippedEdit {
  return { edit: { change: 'edited', id, path, name: '', fields: {} }, reason };
}

/**
 * An undo knows nothing of scenes holding shots. A new scene that someone has since put a shot in
 * stays, and a shot does not go back to a scene that has since been removed.
 */
export function keepShotsInScenes(
  current: StoredEpisode,
  { document, origin, left }: Restoration<StoredEpisode>,
): Restoration<StoredEpisode> {
  const scenes = [...document.scenes];
  const standing = new Set(scenes.map(({ id }) => id));
  const existing = new Set(current.scenes.map(({ id }) => id));
  const sceneNow = new Map(current.shots.map(({ id, scene }) => [id, scene]));
  const alsoLeft: SkippedEdit[] = [];

  const shots = document.shots.flatMap((shot) => {
    if (standing.has(shot.scene) || existing.has(shot.scene)) return shot;
    alsoLeft.push(skippedEditOf(shot.id, 'shots', 'removed'));
    const scene = sceneNow.get(shot.id);
    return scene ? { ...shot, scene } : [];
  });
  const needed = new Set(shots.map(({ scene }) => scene));
  current.scenes.forEach((scene, index) => {
    if (standing.has(scene.id) || !needed.has(scene.id)) return;
    const earlier = new Set(current.scenes.slice(0, index).map(({ id }) => id));
    scenes.splice(scenes.findLastIndex(({ id }) => earlier.has(id)) + 1, 0, scene);
    alsoLeft.push(skippedEditOf(scene.id, 'scenes', 'changed'));
  });
  return {
    document: { ...document, scenes, shots: inStoredOrder(shots) },
    origin,
    left: [...left, ...alsoLeft],
  };
}
