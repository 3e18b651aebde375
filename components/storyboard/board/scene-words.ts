import type { Choice } from '@/components/ui/picker';
import { findShot } from '@/lib/client/episodes/find-shot';
import type { Episode, Scene, Shot } from '@/lib/series/episodes/episode.contract';

export function headingOf({ heading, location }: Scene): string {
  return heading || location || 'Untitled scene';
}

export function lengthMsOf(shots: Shot[]): number {
  return shots.reduce((sum, { durationMs }) => sum + durationMs, 0);
}

/** Where a scene or a shot is, for someone who cannot see it move. */
export function placeOf(episode: Episode, id: string): string {
  const shot = findShot(episode, id)?.number;
  const scene = episode.scenes.findIndex((one) => one.id === id) + 1;
  return shot ? `Now at shot ${shot}` : scene ? `Now at scene ${scene}` : '';
}

export function sceneChoices({ scenes }: Episode): Choice[] {
  return scenes.map((scene, index) => ({
    value: scene.id,
    label: `${index + 1}. ${headingOf(scene)}`,
  }));
}
