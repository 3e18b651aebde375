import { newEntryId } from '@/lib/rules/patches/entry-id';
import type { Scene } from '@/lib/series/episodes/episode.contract';
import type { ScenePatch } from '@/lib/series/episodes/save-episode.contract';
import { findScene, findShot } from './find-shot';
import type { BoardChange } from './shot-edits';

export function changeScene(id: string, change: (scene: Scene) => ScenePatch): BoardChange {
  return (episode) => {
    const scene = findScene(episode, id);
    return scene && { scenes: [{ ...change(scene), id }] };
  };
}

export function flipSides(id: string): BoardChange {
  return changeScene(id, ({ flipped }) => ({ flipped: !flipped }));
}

/** It comes with a first shot, and goes last unless it is given a scene to follow. */
export function addScene(afterId?: string): BoardChange {
  return () => {
    const [id, shotId] = [newEntryId('scene'), newEntryId('shot')];
    return { newIds: [id, shotId], scenes: [{ id, afterId, shots: [{ id: shotId }] }] };
  };
}

/** That shot starts a new scene, in the same place, light and clothes. */
export function splitScene(shotId: string): BoardChange {
  return (episode) => {
    const found = findShot(episode, shotId);
    if (!found?.index) return undefined;
    const { id: afterId, shots, ...setting } = found.scene;
    const moving = shots.slice(found.index).map(({ id }) => ({ id }));
    const id = newEntryId('scene');
    return { newIds: [id], scenes: [{ ...setting, id, afterId, shots: moving }] };
  };
}

/**
 * The parts of the setting that a join would change for the second scene's shots, before and after.
 */
export function lostByJoin(
  first: Scene,
  second: Scene,
): { field: 'heading' | 'location' | 'lighting'; from: string; to: string }[] {
  return (['location', 'lighting', 'heading'] as const)
    .map((field) => ({ field, from: second[field], to: first[field] }))
    .filter(({ from, to }) => from && to && from !== to);
}

/** The first scene takes the shots, and whatever of the setting it has left open. */
export function joinScenes(firstId: string, secondId: string): BoardChange {
  return (episode) => {
    const [a, b] = [firstId, secondId].map((id) => findScene(episode, id));
    if (!a || !b) return undefined;
    const withDefaultOutfits = [...a.outfits, ...a.shots.flatMap(({ cast }) => cast)].map(
      ({ name }) => name,
    );
    const outfits = b.outfits.filter(({ name }) => !withDefaultOutfits.includes(name));
    const shots = b.shots.map(({ id, cast }, index) => ({
      id,
      afterId: (b.shots[index - 1] ?? a.shots.at(-1))?.id ?? '',
      // With its outfits named, or it would take on those of the first scene.
      cast,
    }));
    const joined = {
      id: a.id,
      heading: a.heading || b.heading,
      location: a.location || b.location,
      lighting: a.lighting || b.lighting,
      outfits: [...a.outfits, ...outfits],
      shots,
    };
    return { scenes: [joined], remove: [b.id] };
  };
}

/** After that scene, or else first. */
export function moveScene(id: string, afterId: string | undefined): BoardChange {
  return ({ scenes }) => {
    const index = scenes.findIndex((scene) => scene.id === id);
    const stays = index < 0 || afterId === id || scenes[index - 1]?.id === afterId;
    return stays ? undefined : { move: [{ id, afterId }] };
  };
}
