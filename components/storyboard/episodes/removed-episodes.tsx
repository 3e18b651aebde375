import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { BringBackButton } from '@/components/editing/bring-back-button';
import { countOf } from '@/lib/client/format';
import type { Flow } from '@/lib/series/flow.contract';
import { sizeOf } from './episode-card';

export function RemovedEpisodes({ flow }: { flow: Flow }): ReactNode {
  const { removedEpisodes = [] } = flow;
  if (removedEpisodes.length === 0) return null;
  return (
    <details className="group mt-8">
      <summary className="flex h-8 w-fit cursor-pointer items-center gap-1.5 rounded-lg text-[13px] font-medium text-muted hover:text-ink">
        <ChevronRight className="size-4 transition-transform group-open:rotate-90" />
        {countOf(removedEpisodes.length, 'deleted episode')}
      </summary>
      <ul className="mt-2 max-w-2xl divide-y card">
        {removedEpisodes.map((episode) => (
          <li key={episode.episodeId} className="flex items-center gap-3 px-4 py-2.5">
            <p className="min-w-0 flex-1 *:block *:truncate">
              <bdi className="font-medium">{episode.title}</bdi>
              <span className="text-[13px] text-muted">{sizeOf(episode)}</span>
            </p>
            <BringBackButton episode={episode} size="small" />
          </li>
        ))}
      </ul>
    </details>
  );
}
