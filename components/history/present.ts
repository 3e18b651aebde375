import { createContext } from 'react';
import type { TextHolder } from '@/lib/client/text-field';

/** The series or the episode whose history is shown, as it is now, and the ids of its parts. */
interface Present {
  holder: TextHolder;
  ids: Set<string>;
}

export const PresentContext = createContext<Present | undefined>(undefined);

export function presentOf(holder: TextHolder): Present {
  const parts =
    'scenes' in holder
      ? holder.scenes.flatMap((scene) => [scene, ...scene.shots])
      : [
          ...holder.characters.flatMap((character) => [character, ...character.outfits]),
          ...holder.locations,
          ...holder.props,
          ...holder.seasons,
        ];
  return { holder, ids: new Set(parts.map(({ id }) => id)) };
}
