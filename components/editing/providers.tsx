'use client';

import { useState, type ReactNode } from 'react';
import { EpisodeView, EpisodeViewContext } from '@/lib/client/episodes/episode-view';
import { ArchivedContext } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';

/** Makes every screen of an archived series read-only. */
export function SeriesProvider({
  flowId,
  children,
}: {
  flowId: string;
  children: ReactNode;
}): ReactNode {
  const { data: flow } = useOperation('get_flow', { flowId });
  return <ArchivedContext value={flow?.archived === true}>{children}</ArchivedContext>;
}

/** Keeps the selection and the playhead from one view of an episode to the next. */
export function EpisodeProvider({ children }: { children: ReactNode }): ReactNode {
  const [view] = useState(() => new EpisodeView());
  return <EpisodeViewContext value={view}>{children}</EpisodeViewContext>;
}
