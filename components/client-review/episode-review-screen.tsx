'use client';

import { useMemo, useState, type ReactNode } from 'react';
import { Player } from '@/components/animatic/player';
import { ShotFacts } from '@/components/animatic/shot-facts';
import { countByShot, type Source } from '@/components/animatic/source';
import { ReplyEntry } from '@/components/reviews/reply-entry';
import { Notice } from '@/components/ui/notice';
import { useNewPlayhead, useShotIndex } from '@/lib/client/animatic/use-playhead';
import { formatDayAndTime } from '@/lib/client/format';
import { reviewFileUrl } from '@/lib/client/paths';
import { useHydrated } from '@/lib/client/use-hydrated';
import type { EpisodeReview, ShotFeedback, ShotReply } from '@/lib/reviews/client-review.contract';
import { DeadLink } from './dead-link';
import { ReplyForm } from './reply-form';
import { useEpisodeReview } from './use-episode-review';

type Send = (feedback: ShotFeedback) => Promise<void>;

export function EpisodeReviewScreen({
  token,
  opened,
}: {
  token: string;
  opened: EpisodeReview;
}): ReactNode {
  const { review, send } = useEpisodeReview(token, opened);
  return review ? <Screening token={token} review={review} send={send} /> : <DeadLink />;
}

function Screening({
  token,
  review,
  send,
}: {
  token: string;
  review: EpisodeReview;
  send: Send;
}): ReactNode {
  const { series, episode, title, expiresAt, reel, replies } = review;
  const playhead = useNewPlayhead(reel);
  const commentCounts = useMemo(() => countByShot(replies), [replies]);
  // The server knows neither the reader's time zone nor their window.
  const isHydrated = useHydrated();
  const source: Source = {
    reel,
    playhead,
    commentCounts,
    frameUrl: (uri, width) => reviewFileUrl(token, uri, width),
    audioUrl: (uri) => reviewFileUrl(token, uri),
  };
  return (
    <main className="min-h-dvh bg-canvas">
      <title>{`${title} · ${series}`}</title>
      <div className="mx-auto max-w-400 px-4 py-6 sm:px-8 sm:py-8">
        <p className="font-medium text-accent-ink">
          <bdi>{series}</bdi>
          {episode !== title && <bdi> · {episode}</bdi>}
        </p>
        <h1 dir="auto" className="mt-1 text-2xl font-semibold tracking-tight">
          {title}
        </h1>
        <p className="mt-1 mb-5 min-h-5 text-muted">
          Pause on a shot to comment on it or approve it.
          {isHydrated && ` This link works until ${formatDayAndTime(expiresAt)}.`}
        </p>
        {reel.shots.length === 0 ? (
          <Notice tone="info">This episode has no shots yet.</Notice>
        ) : (
          isHydrated && (
            <div className="grid grid-cols-1 items-start gap-x-8 gap-y-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
              <Player {...source} />
              <ShotFeedbackPanel {...source} replies={replies} send={send} />
            </div>
          )
        )}
      </div>
    </main>
  );
}

function ShotFeedbackPanel({
  reel,
  playhead,
  replies,
  send,
}: Source & { replies: ShotReply[]; send: Send }): ReactNode {
  const shot = reel.shots[useShotIndex(playhead, reel)];
  const [name, setName] = useState('');
  /** By shot, so that moving on loses no words. */
  const [drafts, setDrafts] = useState<Record<string, string>>({});
  if (!shot) return null;
  const { id: shotId, frameUri } = shot;
  const onShot = replies.filter((reply) => reply.shotId === shotId);
  const unsent = reel.shots.filter(({ id }) => id !== shotId && drafts[id]?.trim());
  const hold = (): void => playhead.pause();
  return (
    <div className="flex flex-col gap-4">
      <ShotFacts shot={shot} />
      {/* The shot must not change under someone who is writing about it. */}
      <div onFocus={hold} onInput={hold} onPointerDown={hold}>
        <ReplyForm
          key={shotId}
          replies={onShot.filter((reply) => reply.frameUri === frameUri)}
          name={name}
          text={drafts[shotId] ?? ''}
          onName={setName}
          onText={(text) => setDrafts((all) => ({ ...all, [shotId]: text }))}
          onSend={(words) => send({ ...words, shotId, frameUri })}
        />
      </div>
      {unsent.map(({ id, number, startMs }) => (
        <Notice key={id} tone="warning" quiet>
          Your comment on{' '}
          <button type="button" className="link" onClick={() => playhead.seek(startMs)}>
            shot {number}
          </button>{' '}
          has not been sent.
        </Notice>
      ))}
      <ul
        aria-label="Replies"
        aria-live="polite"
        className="flex flex-col gap-4 border-t pt-4 empty:sr-only"
      >
        {onShot.map((reply, index) => (
          <ReplyEntry key={index} reply={reply}>
            {reply.frameUri !== frameUri && ' · before the frame changed'}
          </ReplyEntry>
        ))}
      </ul>
    </div>
  );
}
