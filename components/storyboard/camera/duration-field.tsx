import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import { Input } from '@/components/ui/field';
import { TYPING_PAUSE_MS } from '@/lib/client/edits/typing';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import { MAX_SHOT_MS, MIN_SHOT_MS } from '@/lib/rules/limits';
import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';

/** Takes a decimal comma too. */
function millisecondsIn(text: string): number | undefined {
  const ms = Math.round(Number(text.replace(',', '.').replace(/s\s*$/i, '')) * 1000);
  return ms >= MIN_SHOT_MS && ms <= MAX_SHOT_MS ? ms : undefined;
}

export function DurationField({ episode, shot }: { episode: Episode; shot: Shot }): ReactNode {
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const [typed, setTyped] = useState<{ text: string; isSent?: boolean }>();
  const durationMs = typed && millisecondsIn(typed.text);

  function save(): void {
    if (!typed || typed.isSent || !durationMs) return;
    setTyped({ ...typed, isSent: true });
    change(changeShot(shot.id, () => ({ durationMs })));
  }

  const saveLater = useEffectEvent(save);
  useEffect(() => {
    const timer = setTimeout(() => saveLater(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => () => saveLater(), []);

  return (
    <Input
      label="Seconds"
      inputMode="decimal"
      readOnly={!canEdit}
      value={typed?.text ?? String(shot.durationMs / 1000)}
      error={
        typed?.text && !durationMs
          ? `From ${MIN_SHOT_MS / 1000} to ${MAX_SHOT_MS / 1000}`
          : undefined
      }
      onChange={({ target }) => setTyped({ text: target.value })}
      onBlur={() => {
        save();
        if (durationMs || !typed?.text) setTyped(undefined);
      }}
    />
  );
}
