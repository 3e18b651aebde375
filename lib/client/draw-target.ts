import type { Subject } from '@/lib/assets/image.contract';
import type { Look } from '@/lib/rules/looks';
import { findByName } from '@/lib/rules/names';
import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { subjectByIds } from './designs';

/** The look of a design that is being drawn, and its series. */
export interface LookTarget {
  flow: Flow;
  look: Look;
}

/** The shot whose frame is being drawn. */
export interface ShotTarget {
  flow: Flow;
  episode: Episode;
  shot: Shot;
}

/** Anything that candidates are drawn for and chosen among. */
export type DrawTarget = LookTarget | ShotTarget;

export function subjectOf(target: DrawTarget): Subject {
  if ('look' in target) return subjectByIds(target.look);
  return { kind: 'shot', id: target.shot.id, episodeId: target.episode.episodeId };
}

export function keptUriOf(target: DrawTarget): string {
  return 'look' in target ? target.look.keptUri : target.shot.frameUri;
}

/** Whether its pictures show a character who has a reference to be measured and fixed by. */
export function hasKeptCharacter(target: DrawTarget): boolean {
  const characters =
    'look' in target
      ? target.flow.characters.filter(({ id }) => id === target.look.design.id)
      : target.shot.cast.flatMap(({ name }) => findByName(target.flow.characters, name) ?? []);
  return characters.some((one) => [one, ...one.outfits].some((look) => look.referenceImageUri));
}

/** What the kept picture is called. */
export function keptNounOf(target: DrawTarget): string {
  return 'look' in target ? 'reference' : 'frame';
}

/** The width of a series' frames over their height. */
export function frameRatioOf({ aspectRatio }: Flow): number {
  const [width = 16, height = 9] = aspectRatio.split(':').map(Number);
  return width / height;
}
