import type { Playhead } from '@/lib/client/animatic/playhead';
import type { ThumbnailWidth } from '@/lib/client/paths';
import type { Reel } from '@/lib/flows/episodes/reel.contract';

/** What a player plays. The studio and a review link reach the same files at different addresses. */
export interface Source {
  reel: Reel;
  playhead: Playhead;
  frameUrl: (uri: string, width: ThumbnailWidth) => string;
  audioUrl: (uri: string) => string;
  /** How many comments each shot has. */
  commentCounts: ReadonlyMap<string, number>;
}

export function countByShot(comments: { shotId: string }[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { shotId } of comments) counts.set(shotId, (counts.get(shotId) ?? 0) + 1);
  return counts;
}

export function ratioOf({ aspectRatio }: Reel): number {
  const [width = 16, height = 9] = aspectRatio.split(':').map(Number);
  return width / height;
}
