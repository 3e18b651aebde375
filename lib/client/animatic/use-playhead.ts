import { useEffect, useState, useSyncExternalStore } from 'react';
import { indexAt, type Reel } from '@/lib/rules/episodes/reel';
import { useEpisodeView } from '../episodes/episode-view';
import { Playhead } from './playhead';

/** Renders again only when what `read` returns changes, and not for each frame of the screen. */
export function usePlayhead<Value>(playhead: Playhead, read: (playhead: Playhead) => Value): Value {
  const snapshot = (): Value => read(playhead);
  return useSyncExternalStore(playhead.subscribe, snapshot, snapshot);
}

export function useShotIndex(playhead: Playhead, { shots }: Reel): number {
  return usePlayhead(playhead, ({ timeMs }) => indexAt(shots, timeMs));
}

/** A playhead for this reel, which starts at that shot, or else where it was left. */
export function useNewPlayhead({ shots, durationMs }: Reel, shotId?: string | null): Playhead {
  const view = useEpisodeView();
  const [playhead] = useState(() => {
    const leftMs = view?.timeMs ?? 0;
    const startMs = shots.find(({ id }) => id === shotId)?.startMs;
    return new Playhead(startMs ?? (leftMs < durationMs ? leftMs : 0));
  });
  useEffect(() => () => view?.leaveAt(playhead.timeMs), [view, playhead]);
  const [played] = useState({ shots });
  const isPlaying = usePlayhead(playhead, (one) => one.isPlaying);

  // Someone's edit of an earlier shot must not move the viewer to another one.
  useEffect(() => {
    const was = played.shots[indexAt(played.shots, playhead.timeMs)];
    const now = shots.find(({ id }) => id === was?.id);
    const intoMs = playhead.timeMs - (was?.startMs ?? 0);
    Object.assign(played, { shots });
    playhead.setDuration(durationMs);
    if (was && now && (now.startMs !== was.startMs || now.durationMs < was.durationMs))
      playhead.seek(now.startMs + Math.min(intoMs, now.durationMs - 1));
  }, [playhead, played, shots, durationMs]);

  useEffect(() => {
    if (!isPlaying) return;
    let frame = requestAnimationFrame(function step() {
      playhead.tick();
      frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [playhead, isPlaying]);
  return playhead;
}
