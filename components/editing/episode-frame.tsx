'use client';

import { useState, type ReactNode } from 'react';
import { EpisodeView, EpisodeViewContext } from '@/lib/client/episodes/episode-view';

/** Keeps the selection and the playhead from one view of an episode to the next. */
export function EpisodeFrame({ children }: { children: ReactNode }): ReactNode {
  const [view] = useState(() => new EpisodeView());
  return <EpisodeViewContext value={view}>{children}</EpisodeViewContext>;
}
