import type { Episode, Scene, Shot, Worn } from '@/lib/flows/episodes/episode.contract';
import type { EpisodePatch, ShotPatch } from '@/lib/flows/episodes/save-episode.contract';
import { findScene, findShot } from './find-shot';

type Move = NonNullable<EpisodePatch['move']>[number];

function inserted<Item extends { id: string }>(
  items: Item[],
  item: Item,
  afterId?: string,
): Item[] {
  return items.toSpliced(items.findIndex(({ id }) => id === afterId) + 1, 0, item);
}

/** Scenes that it leaves alone stay the same objects, so that they are not drawn again. */
function without(scenes: Scene[], ids: string[]): Scene[] {
  return scenes
    .filter(({ id }) => !ids.includes(id))
    .map((scene) => {
      const shots = scene.shots.filter(({ id }) => !ids.includes(id));
      return shots.length === scene.shots.length ? scene : { ...scene, shots };
    });
}

function moved(scenes: Scene[], { id, afterId, sceneId }: Move): Scene[] {
  const scene = findScene({ scenes }, id);
  if (scene) return inserted(without(scenes, [id]), scene, afterId);
  const found = findShot({ scenes }, id);
  if (!found) return scenes;
  const targetId = findShot({ scenes }, afterId)?.scene.id ?? sceneId ?? found.scene.id;
  return without(scenes, [id]).map((one) =>
    one.id === targetId ? { ...one, shots: inserted(one.shots, found.shot, afterId) } : one,
  );
}

function worn(list: { name: string; outfit?: string }[]): Worn[] {
  return list.map(({ name, outfit = '' }) => ({ name, outfit }));
}

function patched(shot: Shot, { afterId, frameStatus, cast, ...fields }: ShotPatch): Shot {
  return { ...shot, ...fields, cast: cast ? worn(cast) : shot.cast };
}

/** How the board will look after a save. One that adds something has to wait for its ids. */
export function previewPatch(episode: Episode, patch: EpisodePatch | undefined): Episode {
  if (!patch) return episode;
  const { shots = [], scenes: scenePatches = [], move = [], remove = [] } = patch;
  const adds = shots.some(({ id }) => !id) || scenePatches.some((one) => !one.id || one.shots);
  if (adds) return episode;
  const changedIds = new Set(shots.map(({ id }) => id));
  const scenes = episode.scenes.map((scene) => {
    const own = scenePatches.find(({ id }) => id === scene.id);
    if (!own && !scene.shots.some(({ id }) => changedIds.has(id))) return scene;
    return {
      ...scene,
      location: own?.location ?? scene.location,
      outfits: own?.outfits ? worn(own.outfits) : scene.outfits,
      shots: scene.shots.map((shot) =>
        shots.filter(({ id }) => id === shot.id).reduce(patched, shot),
      ),
    };
  });
  return {
    ...episode,
    locked: patch.locked ?? episode.locked,
    scenes: move.reduce(moved, without(scenes, remove)),
  };
}
