import type { Appearance } from '@/lib/rules/costume/appearance';
import type { Named } from '@/lib/rules/episodes/crossing';
import type { Presence } from '@/lib/rules/presence/track-scene';
import { appearancesIn } from '@/lib/series/episodes/appearances';
import { asCast, blockScene, namesFinder, type Blocking } from '@/lib/series/episodes/blocking';
import type { Directory } from '@/lib/series/episodes/directory';
import { presenceFinder, type Board } from '@/lib/series/episodes/presence';
import { ongoingIn, type Ongoing } from './ongoing';

/** What the rest of the episode tells of a shot. It is never hashed, so no neighbour outdates a frame. */
export interface Direction extends Blocking {
  presence: Presence;
  ongoing: Ongoing;
  appearanceOf: (characterId: string) => Appearance | undefined;
  namesIn: (text: string) => Named[];
}

/** Reads a scene once, and only when a prompt of it is wanted. */
export function directionFinder(
  directory: Directory,
  board: Board,
): (part: Board[number], index: number) => Direction {
  const presencesIn = presenceFinder(directory, board);
  const appearanceIn = appearancesIn(directory, board);
  const read = new Map<string, (index: number) => Direction>();

  function readScene({ scene, shots }: Board[number]): (index: number) => Direction {
    const presences = asCast(directory, shots, presencesIn(scene.id));
    const block = blockScene(directory, scene, presences);
    const ongoing = ongoingIn(shots, presences);
    return (index) => {
      const [shot, presence] = [shots[index]!, presences[index]!];
      return {
        ...block(shot, presence),
        presence,
        ongoing: ongoing[index]!,
        appearanceOf: (characterId) => appearanceIn(shot, characterId),
        namesIn: namesFinder(directory),
      };
    };
  }

  return (part, index) => {
    const directionAt = read.get(part.scene.id) ?? readScene(part);
    read.set(part.scene.id, directionAt);
    return directionAt(index);
  };
}
