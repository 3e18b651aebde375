import type { Episode, Scene, Shot } from '@/lib/series/episodes/episode.contract';

/** What people call a shot: "2.3" is the third of the second scene. It changes with the order. */
export function shotNumber(sceneIndex: number, shotIndex: number): string {
  return `${sceneIndex + 1}.${shotIndex + 1}`;
}

export interface TimedShot {
  scene: Scene;
  shot: Shot;
  number: string;
  startMs: number;
}

/** The shots of a whole episode in the order in which they play. */
export function timelineOf({ scenes }: Pick<Episode, 'scenes'>): TimedShot[] {
  let endMs = 0;
  return scenes.flatMap((scene, sceneIndex) =>
    scene.shots.map((shot, index) => {
      const startMs = endMs;
      endMs += shot.durationMs;
      return { scene, shot, number: shotNumber(sceneIndex, index), startMs };
    }),
  );
}
