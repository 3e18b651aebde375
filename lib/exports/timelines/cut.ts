import { timelineOf, type TimedShot } from '@/lib/rules/episodes/timeline';
import type { Episode } from '@/lib/series/episodes/episode.contract';

/** `frames` of them in `seconds`, as 30000 in 1001. */
export interface Rate {
  frames: number;
  seconds: number;
}

/** A shot on whole frames, from `start` up to but not including `end`. */
export interface Clip extends TimedShot {
  start: number;
  end: number;
}

/** 23.976, 29.97 and 59.94 are short for a thousandth less than the whole rate. */
export function exactRate(frameRate: number): Rate {
  return Number.isInteger(frameRate)
    ? { frames: frameRate, seconds: 1 }
    : { frames: Math.round(frameRate) * 1000, seconds: 1001 };
}

export function frameAt(ms: number, { frames, seconds }: Rate): number {
  return Math.round((ms * frames) / (seconds * 1000));
}

/** Each cut is rounded, and not each length, so that the errors never add up. No shot vanishes. */
export function cutOf(episode: Episode, rate: Rate): Clip[] {
  let end = 0;
  return timelineOf(episode).map((timed) => {
    const start = end;
    end = Math.max(start + 1, frameAt(timed.startMs + timed.shot.durationMs, rate));
    return { ...timed, start, end };
  });
}
