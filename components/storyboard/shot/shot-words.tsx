import type { ReactNode } from 'react';
import { SavedField } from '@/components/editing/saved-field';
import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';

/** What is seen and said in a shot. */
export function ShotWords({ episode, shot }: { episode: Episode; shot: Shot }): ReactNode {
  const part = { flowId: episode.seriesId, episodeId: episode.episodeId, partId: shot.id };
  return (
    <>
      <SavedField
        holder={episode}
        field={{ ...part, name: 'action' }}
        label="Action"
        placeholder="What is seen"
      />
      <SavedField
        holder={episode}
        field={{ ...part, name: 'dialogue' }}
        label="Dialogue"
        placeholder={'Name: a line\nName (V.O.): another'}
      />
    </>
  );
}
