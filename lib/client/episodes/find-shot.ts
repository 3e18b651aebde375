import { shotNumber } from '@/lib/rules/episodes/timeline';
import type { Episode, Scene, Shot } from '@/lib/series/episodes/episode.contract';

export interface FoundShot {
  scene: Scene;
  shot: Shot;
  sceneIndex: number;
  index: number;
  number: string;
}

export function findShot(
  { scenes }: Pick<Episode, 'scenes'>,
  shotId: string | null | undefined,
): FoundShot | undefined {
  for (const [sceneIndex, scene] of scenes.entries()) {
    const index = scene.shots.findIndex(({ id }) => id === shotId);
    const shot = scene.shots[index];
    if (shot) return { scene, shot, sceneIndex, index, number: shotNumber(sceneIndex, index) };
  }
  return undefined;
}

export function findScene(
  { scenes }: Pick<Episode, 'scenes'>,
  sceneId: string | undefined,
): Scene | undefined {
  return scenes.find(({ id }) => id === sceneId);
}
