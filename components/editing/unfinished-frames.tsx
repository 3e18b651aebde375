import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { timelineOf } from '@/lib/rules/episodes/timeline';
import { unfinishedFrames } from '@/lib/rules/unfinished-frames';
import type { Episode } from '@/lib/series/episodes/episode.contract';

/** Warns of missing or outdated frames before an episode is exported or shared. */
export function UnfinishedFrames({ episode }: { episode: Episode }): ReactNode {
  const warnings = unfinishedFrames(episode.title, timelineOf(episode));
  if (warnings.length === 0) return null;
  return (
    <Notice tone="info">{warnings.join(' ')} A candidate is shown only once it is kept.</Notice>
  );
}
