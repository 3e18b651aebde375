import clsx from 'clsx';
import { useEffect, useState, type ReactNode } from 'react';
import { TitleCard } from '@/components/ui/title-card';
import { usePlayhead, useShotIndex } from '@/lib/client/animatic/use-playhead';
import { indexAt, type ReelShot } from '@/lib/rules/episodes/reel';
import type { Source } from './source';

/** Frames are preloaded this far ahead in time, within these bounds on the number of shots. */
const AHEAD = { ms: 8_000, least: 3, most: 12 };
/** Large pictures load once a scrub has paused for this long. */
const REST_MS = 150;

const LAYER = 'absolute inset-0 size-full object-contain';

/** The shot around which large pictures load. It follows the playhead, but not during a scrub. */
function useAnchor(index: number, isPlaying: boolean): number {
  const [rested, setRested] = useState(index);
  useEffect(() => {
    const timer = setTimeout(() => setRested(index), isPlaying ? 0 : REST_MS);
    return () => clearTimeout(timer);
  }, [index, isPlaying]);
  return isPlaying ? index : rested;
}

function framesAround(shots: ReelShot[], anchor: number): string[] {
  const untilMs = (shots[anchor]?.startMs ?? 0) + AHEAD.ms;
  const last = Math.max(
    anchor + AHEAD.least,
    Math.min(indexAt(shots, untilMs), anchor + AHEAD.most),
  );
  const uris = shots.slice(Math.max(0, anchor - 1), last + 1).map(({ frameUri }) => frameUri);
  return [...new Set(uris)].filter(Boolean);
}

/** The coming frames are in the page already, unseen, so that a cut never waits. */
export function Stage({ reel, playhead, frameUrl }: Source): ReactNode {
  const index = useShotIndex(playhead, reel);
  const isPlaying = usePlayhead(playhead, (one) => one.isPlaying);
  const ready = framesAround(reel.shots, useAnchor(index, isPlaying));
  const [broken, setBroken] = useState<string[]>([]);
  const shot = reel.shots[index];
  if (!shot) return null;
  const { frameUri } = shot;
  const isShown = frameUri !== '' && !broken.includes(frameUri);
  return (
    <>
      {!isShown && <ShotCard shot={shot} />}
      {isShown && <img src={frameUrl(frameUri, 320)} alt="" draggable={false} className={LAYER} />}
      {ready.map((uri) => {
        const isCurrent = isShown && uri === frameUri;
        return (
          <img
            key={uri}
            src={frameUrl(uri, 1280)}
            alt={isCurrent ? `Shot ${shot.number}. ${shot.action}` : ''}
            draggable={false}
            decoding="sync"
            className={clsx(LAYER, !isCurrent && 'opacity-0')}
            onLoad={({ currentTarget }) => {
              currentTarget.decode().catch(() => {});
              if (broken.includes(uri)) setBroken(broken.filter((other) => other !== uri));
            }}
            onError={() => setBroken((all) => [...all, uri])}
          />
        );
      })}
    </>
  );
}

function ShotCard({ shot }: { shot: ReelShot }): ReactNode {
  const { number, heading, action, camera, frameUri, titleCard } = shot;
  if (titleCard !== undefined) return <TitleCard words={titleCard} className="absolute inset-0" />;
  return (
    <div className="absolute inset-0 flex flex-col items-center justify-center gap-[1.4cqw] bg-neutral-800 px-[8cqw] pb-[12cqh] text-center text-[clamp(11px,1.6cqw,22px)]">
      <p dir="auto" className="line-clamp-2 shrink-0 font-medium tracking-wide text-neutral-300">
        {[number, heading, camera].filter(Boolean).join(' · ')}
      </p>
      <p
        dir="auto"
        className="line-clamp-4 text-[clamp(14px,2.9cqw,44px)] leading-snug text-balance"
      >
        {action}
      </p>
      <p className="text-neutral-400">
        {frameUri ? 'This frame could not be loaded' : 'No frame yet'}
      </p>
    </div>
  );
}

export function Subtitle({ reel: { cues }, playhead }: Source): ReactNode {
  const cue = usePlayhead(playhead, ({ timeMs }) => {
    const started = cues[indexAt(cues, timeMs)];
    return started && timeMs < started.endMs ? started : undefined;
  });
  return (
    cue && (
      <p
        dir="auto"
        className="absolute inset-x-[6%] bottom-[5%] text-center text-[clamp(13px,2.3cqw,38px)] leading-[1.5] text-balance"
      >
        <span className="rounded bg-black/75 box-decoration-clone px-[0.45em] py-[0.08em]">
          {cue.speaker && <span className="font-semibold text-amber-200">{cue.speaker}: </span>}
          {cue.text}
        </span>
      </p>
    )
  );
}
