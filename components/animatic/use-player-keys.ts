import type { KeyboardEventHandler } from 'react';
import type { Shortcut } from '@/components/candidates/shortcut-help';
import { plainKey, useShortcuts } from '@/components/ui/use-shortcuts';
import { step } from '@/lib/client/animatic/stepping';
import type { Source } from './source';

const SKIP_MS = 5_000;

export const PLAYER_SHORTCUTS: Shortcut[] = [
  { keys: ['Space'], does: 'Play and pause' },
  { keys: ['←', '→'], does: 'Previous and next shot' },
  { keys: ['P', 'N'], does: 'Previous and next scene' },
  { keys: ['J', 'L'], does: 'Five seconds back and on' },
  { keys: ['Home', 'End'], does: 'The start and the end' },
  { keys: ['C'], does: 'Subtitles' },
  { keys: ['M'], does: 'Mute' },
  { keys: ['F'], does: 'Full screen' },
];

/** Returns a handler for the time bar, whose own arrows would move by a millisecond. */
export function usePlayerKeys(
  { reel: { shots, durationMs }, playhead }: Source,
  switches: Record<'c' | 'm' | 'f', () => void>,
): KeyboardEventHandler {
  const stepScene = (by: 1 | -1): void =>
    step(
      playhead,
      shots.filter(({ startsScene }) => startsScene),
      by,
    );
  const actions = new Map(
    Object.entries({
      ...switches,
      ' ': () => playhead.toggle(),
      k: () => playhead.toggle(),
      arrowleft: () => step(playhead, shots, -1),
      arrowright: () => step(playhead, shots, 1),
      p: () => stepScene(-1),
      n: () => stepScene(1),
      j: () => playhead.seek(playhead.timeMs - SKIP_MS),
      l: () => playhead.seek(playhead.timeMs + SKIP_MS),
      home: () => playhead.seek(0),
      end: () => playhead.seek(durationMs),
    }),
  );
  useShortcuts((key, target) => {
    const action = key === ' ' && target.closest('button') ? undefined : actions.get(key);
    action?.();
    return action !== undefined;
  });

  const onBar: Record<string, string> = {
    arrowdown: 'j',
    arrowup: 'l',
    pagedown: 'p',
    pageup: 'n',
  };
  return (event) => {
    const key = plainKey(event) ?? '';
    const action = actions.get(onBar[key] ?? key);
    if (!action) return;
    event.preventDefault();
    action();
  };
}
