import clsx from 'clsx';
import {
  Captions,
  CaptionsOff,
  Maximize,
  Minimize,
  Pause,
  Play,
  SkipBack,
  SkipForward,
  Volume2,
  VolumeX,
} from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { formatClock, step } from '@/lib/client/animatic/stepping';
import { usePlayhead } from '@/lib/client/animatic/use-playhead';
import { Scrubber } from './scrubber';
import { ShotStrip } from './shot-strip';
import { ratioOf, type Source } from './source';
import { Stage, Subtitle } from './stage';
import { useFullScreen } from './use-full-screen';
import { usePlayerKeys } from './use-player-keys';

const SPEEDS = [1, 1.5, 2, 0.5];

export function Player(source: Source): ReactNode {
  const { reel, playhead, audioUrl } = source;
  const { attach } = playhead;
  const { audioUri } = reel;
  const box = useRef<HTMLElement>(null);
  const [isFull, toggleFull] = useFullScreen(box);
  const [hasSubtitles, setSubtitles] = useState(true);
  const [isMuted, setMuted] = useState(false);
  const [failedUri, setFailedUri] = useState<string>();
  const toggleSubtitles = (): void => setSubtitles(!hasSubtitles);
  const toggleMute = (): void => setMuted(!isMuted);
  const onBarKey = usePlayerKeys(source, { c: toggleSubtitles, m: toggleMute, f: toggleFull });

  return (
    <div className="flex min-w-0 flex-col gap-3">
      <section
        ref={box}
        aria-label="Player"
        className={clsx(
          // Dark in both themes, as a cinema is.
          'dark flex flex-col overflow-hidden bg-neutral-950 text-white',
          isFull ? 'fixed inset-0 z-50' : 'rounded-xl border',
        )}
      >
        <div
          className={clsx(
            '[container-type:size] relative w-full bg-black select-none',
            isFull ? 'flex-1' : 'max-h-[max(15rem,100dvh-24rem)]',
          )}
          style={{ aspectRatio: isFull ? undefined : ratioOf(reel) }}
          // The two halves of a double click undo each other.
          data-repeats
          onClick={() => playhead.toggle()}
          onDoubleClick={toggleFull}
        >
          <Stage {...source} />
          {hasSubtitles && <Subtitle {...source} />}
        </div>
        <div className="px-3 pt-1.5 pb-2 sm:px-4">
          <Scrubber {...source} onKeyDown={onBarKey} />
          <div className="flex items-center sm:gap-1">
            <Transport {...source} />
            <IconButton
              label={hasSubtitles ? 'Hide subtitles' : 'Show subtitles'}
              icon={hasSubtitles ? Captions : CaptionsOff}
              onClick={toggleSubtitles}
            />
            {audioUri && (
              <IconButton
                label={isMuted ? 'Unmute' : 'Mute'}
                icon={isMuted ? VolumeX : Volume2}
                onClick={toggleMute}
              />
            )}
            <IconButton
              label={isFull ? 'Leave full screen' : 'Full screen'}
              icon={isFull ? Minimize : Maximize}
              onClick={toggleFull}
            />
          </div>
        </div>
        {audioUri && (
          <audio
            key={audioUri}
            ref={attach}
            src={audioUrl(audioUri)}
            preload="auto"
            muted={isMuted}
            onLoadedMetadata={() => setFailedUri(undefined)}
            onError={() => setFailedUri(audioUri)}
          />
        )}
      </section>
      {failedUri === audioUri && (
        <Notice tone="warning">
          The audio track could not be loaded, or this browser cannot play its format. The animatic
          plays without it.
        </Notice>
      )}
      <ShotStrip {...source} />
    </div>
  );
}

function Transport({ reel: { shots, durationMs }, playhead }: Source): ReactNode {
  const isPlaying = usePlayhead(playhead, (one) => one.isPlaying);
  const speed = usePlayhead(playhead, (one) => one.speed);
  const clock = usePlayhead(playhead, ({ timeMs }) => formatClock(timeMs));
  return (
    <>
      <IconButton
        label="Previous shot"
        data-repeats
        icon={SkipBack}
        onClick={() => step(playhead, shots, -1)}
      />
      <IconButton
        label={isPlaying ? 'Pause' : 'Play'}
        data-repeats
        variant="primary"
        icon={isPlaying ? Pause : Play}
        className="[&_svg]:fill-current"
        onClick={() => playhead.toggle()}
      />
      <IconButton
        label="Next shot"
        data-repeats
        icon={SkipForward}
        onClick={() => step(playhead, shots, 1)}
      />
      <p className="mr-auto ml-1.5 truncate text-[13px] tabular-nums">
        {clock} <span className="text-muted">/ {formatClock(durationMs)}</span>
      </p>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Speed: ${speed}×`}
        title="Speed"
        data-repeats
        className="text-[13px]"
        onClick={() => playhead.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1)}
      >
        {speed}×
      </Button>
    </>
  );
}
