import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { cuesOf, type Cue } from './cues';
import { timelineOf } from './timeline';
import { titleCardOf } from './title-card';

export interface ReelShot extends Pick<
  Shot,
  'id' | 'action' | 'camera' | 'durationMs' | 'frameUri'
> {
  /** The words to typeset while it has no frame. */
  titleCard?: string;
  number: string;
  heading: string;
  startsScene: boolean;
  startMs: number;
}

/** All that it takes to play an episode, and none of what it was drawn from. */
export interface Reel {
  aspectRatio: string;
  durationMs: number;
  audioUri: string;
  shots: ReelShot[];
  cues: Cue[];
}

export function reelOf(
  episode: Pick<Episode, 'scenes' | 'audioUri'>,
  { aspectRatio, characters }: Pick<Flow, 'aspectRatio' | 'characters'>,
): Reel {
  const shots = timelineOf(episode).map(({ scene, shot, number, startMs }) => {
    const { id, action, camera, durationMs, frameUri } = shot;
    const place = { number, heading: scene.heading, startsScene: shot === scene.shots[0], startMs };
    return { id, action, camera, durationMs, frameUri, titleCard: titleCardOf(shot), ...place };
  });
  return {
    aspectRatio,
    durationMs: shots.reduce((sum, { durationMs }) => sum + durationMs, 0),
    audioUri: episode.audioUri,
    shots,
    cues: cuesOf(episode, characters),
  };
}

/** The last of these that has started by then, or -1. */
export function indexAt(parts: readonly { startMs: number }[], timeMs: number): number {
  let [low, high] = [0, parts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (parts[middle]!.startMs <= timeMs) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
