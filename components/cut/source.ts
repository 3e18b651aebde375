import type { Playhead } from '@/lib/client/animatic/playhead';
import type { Verdict } from '@/lib/client/animatic/verdicts';
import type { ThumbnailWidth } from '@/lib/client/paths';
import type { Reel } from '@/lib/rules/episodes/reel';

/** What a player plays. The studio and a review link reach the same files at different addresses. */
export interface Source {
  reel: Reel;
  playhead: Playhead;
  frameUrl: (uri: string, width: ThumbnailWidth) => string;
  audioUrl: (uri: string) => string;
  /** Keyed by shot id. */
  verdicts: ReadonlyMap<string, Verdict>;
}

export function ratioOf({ aspectRatio }: Reel): number {
  const [width = 16, height = 9] = aspectRatio.split(':').map(Number);
  return width / height;
}
