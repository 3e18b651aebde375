import type { Subject } from '@/lib/assets/image.contract';
import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { subjectByIds, type Sitting } from './designs';

/** The shot whose frame is being drawn. */
export interface ShotSitting {
  flow: Flow;
  episode: Episode;
  shot: Shot;
}

/** Anything that candidates are drawn for and chosen among. */
export type AnySitting = Sitting | ShotSitting;

export function subjectOf(sitting: AnySitting): Subject {
  if ('look' in sitting) return subjectByIds(sitting.look);
  return { kind: 'shot', id: sitting.shot.id, episodeId: sitting.episode.episodeId };
}

export function keptUriOf(sitting: AnySitting): string {
  return 'look' in sitting ? sitting.look.keptUri : sitting.shot.frameUri;
}

/** What the kept picture is called. */
export function keptNounOf(sitting: AnySitting): string {
  return 'look' in sitting ? 'reference' : 'frame';
}

/** The width of a series' frames over their height. */
export function frameRatioOf({ aspectRatio }: Flow): number {
  const [width = 16, height = 9] = aspectRatio.split(':').map(Number);
  return width / height;
}
