'use client';

import { CircleCheck, MessageSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { post } from '@/lib/client/call';
import { countOf, formatDayAndTime } from '@/lib/client/format';
import { reviewPictureUrl } from '@/lib/client/paths';
import { useHydrated } from '@/lib/client/use-hydrated';
import type { ClientReview, ReviewPicture } from '@/lib/reviews/client-review.contract';
import { ReplyForm } from './reply-form';
import { ReviewViewer } from './review-viewer';
import { useClientWords } from './use-client-words';

export function ClientReviewScreen({
  token,
  opened,
}: {
  token: string;
  opened: ClientReview;
}): ReactNode {
  const [review, setReview] = useState(opened);
  const [position, setPosition] = useState<number>();
  const { fieldsFor } = useClientWords(token);
  const isHydrated = useHydrated();
  const { series, title, expiresAt, pictures } = review;
  const shown = position === undefined ? undefined : pictures[position];

  return (
    <main className="min-h-dvh bg-panel">
      <title>{`${title} · ${series}`}</title>
      <div className="mx-auto max-w-7xl px-4 py-8 sm:px-8 sm:py-14">
        <p dir="auto" className="font-medium text-accent-ink">
          {series}
        </p>
        <h1 dir="auto" className="mt-1 text-3xl font-semibold tracking-tight">
          {title}
        </h1>
        <p className="mt-2 text-muted">Open a picture to comment on it or approve it.</p>
        {[...new Set(pictures.map((picture) => picture.title))].map((subject) => (
          <section key={subject} className="mt-10">
            <h2 dir="auto" className="mb-3 text-lg font-semibold">
              {subject}
            </h2>
            <ul className="tiles-68 gap-4 sm:gap-5">
              {pictures
                .filter((picture) => picture.title === subject)
                .map((picture) => (
                  <Tile
                    key={picture.position}
                    token={token}
                    picture={picture}
                    onOpen={() => setPosition(picture.position)}
                  />
                ))}
            </ul>
          </section>
        ))}
        {/* The server does not know the reader's time zone. */}
        <p className="mt-12 min-h-5 text-[13px] text-muted">
          {isHydrated && `This link works until ${formatDayAndTime(expiresAt)}.`}
        </p>
      </div>
      {shown && (
        <ReviewViewer token={token} picture={shown} count={pictures.length} onShow={setPosition}>
          <ReplyForm
            key={shown.position}
            replies={shown.replies}
            {...fieldsFor(shown.position)}
            onSend={async (words) =>
              setReview(
                await post<ClientReview>(`/api/reviews/${token}`, {
                  ...words,
                  position: shown.position,
                }),
              )
            }
          />
        </ReviewViewer>
      )}
    </main>
  );
}

function Tile({
  token,
  picture,
  onOpen,
}: {
  token: string;
  picture: ReviewPicture;
  onOpen: () => void;
}): ReactNode {
  const { position, title, number, ratio, replies } = picture;
  const commentCount = replies.filter(({ text }) => text).length;
  const isApproved = replies.some(({ approves }) => approves);
  return (
    <li>
      <button
        type="button"
        onClick={onOpen}
        className={`block w-full overflow-hidden card shadow-xs transition-shadow hover:shadow-lg ${isApproved ? 'ring-2 ring-accent' : ''}`}
      >
        <img
          src={reviewPictureUrl(token, position, 640)}
          srcSet={`${reviewPictureUrl(token, position, 1280)} 2x`}
          alt={title}
          loading="lazy"
          style={{ aspectRatio: Math.min(Math.max(ratio, 0.6), 2.4) }}
          className="w-full bg-well object-contain"
        />
        <span className="flex h-12 items-center gap-3 px-4">
          <span className="mr-auto font-semibold">Option {number}</span>
          {commentCount > 0 && (
            <span className="flex items-center gap-1.5 text-[13px] text-muted">
              <MessageSquare className="size-4" />
              {countOf(commentCount, 'comment')}
            </span>
          )}
          {isApproved && (
            <span className="flex items-center gap-1.5 text-[13px] font-medium text-accent-ink">
              <CircleCheck className="size-4" />
              Approved
            </span>
          )}
        </span>
      </button>
    </li>
  );
}
