import { createContext } from 'react';
import type { Document } from '@/lib/client/edits/documents';
import type { DocumentId } from '@/lib/client/edits/edit';

/** A version of a series, or of one of its episodes. */
export type Versioned = DocumentId & { version: number };

/** The series or the episode whose history is shown, as it is now, and the ids of its parts. */
interface CurrentDocument {
  holder: Document;
  ids: Set<string>;
}

export const CurrentDocumentContext = createContext<CurrentDocument | undefined>(undefined);

export function currentDocumentOf(holder: Document): CurrentDocument {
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
