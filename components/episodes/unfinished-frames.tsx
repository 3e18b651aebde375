import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { countOf } from '@/lib/client/format';
import type { Episode } from '@/lib/flows/episodes/episode.contract';

/** For the moment before an episode leaves the studio. */
export function UnfinishedFrames({ episode }: { episode: Episode }): ReactNode {
  const shots = episode.scenes.flatMap((scene) => scene.shots);
  const parts = (['missing', 'outdated'] as const).flatMap((status) => {
    const count = shots.filter(({ frameStatus }) => frameStatus === status).length;
    return count > 0 ? countOf(count, `${status} frame`) : [];
  });
  if (parts.length === 0) return null;
  return (
    <Notice tone="info">
      This episode has {parts.join(' and ')}. A candidate is shown only once it is kept.
    </Notice>
  );
}
