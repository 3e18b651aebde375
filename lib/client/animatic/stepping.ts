import { indexAt, type Reel } from '@/lib/rules/episodes/reel';
import type { Playhead } from './playhead';

/** While it plays, going back restarts a shot that has run this long, as on a music player. */
const RESTART_AFTER_MS = 1_000;

/** Goes to the next or the previous of these shots. */
export function step(playhead: Playhead, shots: Reel['shots'], by: 1 | -1): void {
  const index = indexAt(shots, playhead.timeMs);
  const intoMs = playhead.timeMs - (shots[index]?.startMs ?? 0);
  const restarts = by < 0 && playhead.isPlaying && intoMs > RESTART_AFTER_MS;
  const target = shots[restarts ? index : Math.max(0, index + by)];
  if (target) playhead.seek(target.startMs);
}

/** As "1:05", or with an hour "1:01:05". */
export function formatClock(ms: number): string {
  const clock = new Date(ms).toISOString().slice(14, 19);
  const hours = Math.floor(ms / 3_600_000);
  return hours > 0 ? `${hours}:${clock}` : clock.replace(/^0/, '');
}
