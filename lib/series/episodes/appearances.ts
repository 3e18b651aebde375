import type { Appearance } from '@/lib/rules/costume/appearance';
import { followAppearances, type Appearances } from '@/lib/rules/costume/follow-appearances';
import { peopleOf, rosterIn } from '@/lib/rules/costume/people';
import type { StoryScene } from '@/lib/rules/costume/story';
import type { boardOf, StoredShot } from '@/lib/rules/patches/stored-episode';
import type { Directory } from './directory';
import { resolveCast } from './show-parts';
import { showDialogue } from './stored-dialogue';

type Board = ReturnType<typeof boardOf>;

/** A scene is turned into names only once the rules get to it. */
export function* storyOf(directory: Directory, board: Board): Generator<StoryScene> {
  for (const { scene, shots } of board)
    yield {
      ...scene,
      shots: shots.map(({ action, dialogue, camera, prompt, cast }) => ({
        action,
        camera,
        prompt,
        dialogue: showDialogue(directory, dialogue),
        cast: resolveCast(directory, cast, scene.outfits).map(({ character, clothes }) => ({
          name: character.name,
          outfit: clothes.name,
        })),
      })),
    };
}

export type FindAppearance = (shot: StoredShot, characterId: string) => Appearance | undefined;

/** What the script has made of someone by a shot. `board` is read as far as the shots that are asked for. */
export function appearancesIn(directory: Directory, board: Board): FindAppearance {
  const { flow } = directory;
  const scenes = followAppearances(
    flow,
    storyOf(directory, board),
    peopleOf(rosterIn(flow.characters, board)),
  );
  const byShot = new Map<string, Appearances | undefined>();
  let read = 0;
  return ({ id }, characterId) => {
    for (; !byShot.has(id) && read < board.length; read++) {
      const { value } = scenes.next();
      board[read]?.shots.forEach((shot, index) => byShot.set(shot.id, value?.[index]));
    }
    return byShot.get(id)?.get(directory.nameOf(characterId));
  };
}
