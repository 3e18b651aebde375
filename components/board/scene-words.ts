import type { Choice } from '@/components/ui/picker';
import type { Episode, Scene, Shot } from '@/lib/flows/episodes/episode.contract';

export function headingOf({ heading, location }: Scene): string {
  return heading || location || 'Untitled scene';
}

export function lengthMsOf(shots: Shot[]): number {
  return shots.reduce((sum, { durationMs }) => sum + durationMs, 0);
}

export function sceneChoices({ scenes }: Episode): Choice[] {
  return scenes.map((scene, index) => ({
    value: scene.id,
    label: `${index + 1}. ${headingOf(scene)}`,
  }));
}
