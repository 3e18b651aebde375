import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useCanEdit } from '@/lib/client/session';
import type { EpisodeSummary } from '@/lib/series/episodes/episode.contract';
import { useListEdit } from './use-list-edit';

interface BringBackButtonProps {
  episode: Pick<EpisodeSummary, 'episodeId' | 'title'>;
  size: 'small' | 'normal';
}

export function BringBackButton({ episode, size }: BringBackButtonProps): ReactNode {
  const save = useListEdit();
  if (!useCanEdit()) return null;
  return (
    <Button
      size={size}
      aria-label={`Bring back ${episode.title}`}
      onClick={() =>
        save(episode.episodeId, { removed: false }, { label: 'Brought back the episode' })
      }
    >
      Bring back
    </Button>
  );
}
