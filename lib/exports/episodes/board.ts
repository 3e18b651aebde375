import { timelineOf } from '@/lib/rules/episodes/timeline';
import { unfinishedFrames } from '@/lib/rules/unfinished-frames';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import type { Asset } from '@/prisma/client/client';
import { safeName } from '../file-names';

/** An episode with the files that it names. */
export interface Board {
  series: Pick<Flow, 'name' | 'aspectRatio' | 'characters'>;
  episode: Episode;
  /** The kept frames, by uri. */
  frames: Map<string, Asset>;
  audio?: Asset;
}

export interface Size {
  width: number;
  height: number;
}

export function ratioOf({ series }: Board): number {
  const [across = 16, down = 9] = series.aspectRatio.split(':').map(Number);
  return across / down;
}

/** In even numbers, which video codecs need. */
export function pixelSizeOf(board: Board, shortSide: number): Size {
  const ratio = ratioOf(board);
  const longSide = 2 * Math.round((shortSide * Math.max(ratio, 1 / ratio)) / 2);
  return ratio < 1
    ? { width: shortSide, height: longSide }
    : { width: longSide, height: shortSide };
}

/** The part of a draft that names the file, and tells it from another export of these episodes. */
export function labelled(
  boards: Board[],
  ending: string,
  options?: object,
): { suffix: string; episodeIds: string[]; contents: unknown } {
  const name = boards.length === 1 ? safeName(boards[0]!.episode.title) : 'All episodes';
  const versions = boards.map(({ episode }) => [episode.episodeId, episode.version]);
  const episodeIds = boards.map(({ episode }) => episode.episodeId);
  return { suffix: name + ending, episodeIds, contents: [versions, options] };
}

/** For a file that shows the frames. */
export function frameWarnings(boards: Board[]): string[] {
  return boards.flatMap(({ episode }) => unfinishedFrames(episode.title, timelineOf(episode)));
}
