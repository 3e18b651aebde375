import { useEffect, useEffectEvent, useState } from 'react';
import { post } from '@/lib/client/call';
import type { EpisodeReview, ShotFeedback, ShotReply } from '@/lib/reviews/client-review.contract';

const REFRESH_MS = 60_000;

export type Send = (feedback: ShotFeedback) => Promise<void>;

/** Follows the episode and other people's replies. The review is null once the link has ended. */
export function useEpisodeReview(
  token: string,
  opened: EpisodeReview,
): { review: EpisodeReview | null; send: Send } {
  const [review, setReview] = useState<EpisodeReview | null>(opened);
  const address = `/api/reviews/${token}`;

  async function refresh(): Promise<void> {
    try {
      const response = await fetch(address);
      if (response.ok) setReview((await response.json()) as EpisodeReview);
      else if (response.status === 404) setReview(null);
    } catch {
      // What has been loaded still plays.
    }
  }
  const refreshIfSeen = useEffectEvent(() => void (document.hidden || refresh()));
  useEffect(() => {
    const listener = (): void => refreshIfSeen();
    const timer = setInterval(listener, REFRESH_MS);
    document.addEventListener('visibilitychange', listener);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', listener);
    };
  }, []);

  async function send(feedback: ShotFeedback): Promise<void> {
    try {
      const { replies } = await post<{ replies: ShotReply[] }>(address, feedback);
      setReview((shown) => shown && { ...shown, replies });
    } catch (error) {
      // The shot may have changed, or the link ended.
      void refresh();
      throw error;
    }
  }
  return { review, send };
}
