import type { StoredEpisode } from '@/lib/rules/patches/stored-episode';
import type { Findable } from '../search-index';
import type { Directory } from './directory';
import { showDialogue } from './stored-dialogue';

const NAME_LENGTH = 60;

export function findablesIn(directory: Directory, episode: StoredEpisode): Findable[] {
  const { episodeId, title, removed } = episode;
  if (removed || !title) return [];
  const shots = episode.shots.map(({ id, action, dialogue, frameUri }) => {
    const description = `${action} ${showDialogue(directory, dialogue)}`
      .replace(/\s+/g, ' ')
      .trim();
    const start = description.slice(0, NAME_LENGTH).replace(/\p{Surrogate}$/u, '');
    const name = start === description ? start || 'Shot' : `${start}…`;
    return {
      entryId: id,
      kind: 'shot',
      name,
      ownerId: episodeId,
      aliases: '',
      description,
      pictureUri: frameUri,
    };
  });
  return [
    {
      entryId: episodeId,
      kind: 'episode',
      name: title,
      aliases: '',
      description: '',
      pictureUri: '',
    },
    ...shots,
  ];
}
