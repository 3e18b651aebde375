import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { post } from '@/lib/client/call';
import type { Feedback, ShotFeedback } from '@/lib/reviews/client-review.contract';

const REFRESH_MS = 60_000;

export type Send = (feedback: Feedback | ShotFeedback) => Promise<void>;

function isWriting(): boolean {
  const field = document.activeElement;
  return field instanceof HTMLTextAreaElement && field.value !== '';
}

/** Follows what a link shows, and other people's replies. Null while the link does not work. */
export function useReview<Review>(
  token: string,
  opened: Review,
): { review: Review | null; send: Send } {
  const [review, setReview] = useState<Review | null>(opened);
  const sentCount = useRef(0);
  const address = `/api/reviews/${token}`;

  async function refresh(isWanted = () => true): Promise<void> {
    const sentBefore = sentCount.current;
    try {
      const response = await fetch(address);
      const fresh = response.ok ? ((await response.json()) as Review) : null;
      // A read that began before a reply was sent would remove that reply from the page.
      if (sentCount.current !== sentBefore || !isWanted()) return;
      if (fresh || response.status === 404) setReview(fresh);
    } catch {
      // A failed refresh leaves the loaded review on the screen.
    }
  }
  // Do not refresh while the client is writing a comment.
  const follow = useEffectEvent(() => void (document.hidden || refresh(() => !isWriting())));
  useEffect(() => {
    const listener = (): void => follow();
    const timer = setInterval(listener, REFRESH_MS);
    document.addEventListener('visibilitychange', listener);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', listener);
    };
  }, []);

  async function send(feedback: Feedback | ShotFeedback): Promise<void> {
    try {
      const answer = await post<Review>(address, feedback);
      sentCount.current++;
      setReview(answer);
    } catch (error) {
      // What the reply was about may have changed, or the link ended.
      void refresh();
      throw error;
    }
  }
  return { review, send };
}
