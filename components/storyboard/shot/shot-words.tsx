import { useId, type ReactNode } from 'react';
import { SavedField } from '@/components/editing/saved-field';
import { SHOT_SIZES } from '@/lib/rules/episodes/camera';
import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';
import { DurationField } from './duration-field';

/** What is seen and said in a shot, from where, and for how long. */
export function ShotWords({ episode, shot }: { episode: Episode; shot: Shot }): ReactNode {
  const sizesId = useId();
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
      <div className="grid grid-cols-[minmax(0,1fr)_4.5rem] items-start gap-3">
        <SavedField
          holder={episode}
          field={{ ...part, name: 'camera' }}
          label="Camera"
          placeholder="Close-up, low angle"
          list={sizesId}
        />
        <DurationField episode={episode} shot={shot} />
      </div>
      <datalist id={sizesId}>
        {SHOT_SIZES.map((size) => (
          <option key={size} value={size} />
        ))}
      </datalist>
    </>
  );
}
