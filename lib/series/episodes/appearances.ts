import { appearanceFollower, type Appearances } from '@/lib/rules/costume/follow-appearances';
import { peopleIn } from '@/lib/rules/costume/people';
import type { StoryScene } from '@/lib/rules/costume/story';
import type { boardOf, StoredShot } from '@/lib/rules/patches/stored-episode';
import type { Steps } from '@/lib/rules/steps';
import type { Directory } from './directory';
import { resolveCast } from './show-parts';
import { showDialogue } from './stored-dialogue';

type Board = ReturnType<typeof boardOf>;

/** A scene in names. */
export function storyOf(directory: Directory, { scene, shots }: Board[number]): StoryScene {
  return {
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

/** What the script has made of its people by a shot. `board` is read as far as the shots that are asked for. */
export function appearancesIn(
  directory: Directory,
  board: Board,
): (shot: StoredShot) => Steps<Appearances | undefined> {
  const { flow } = directory;
  const byShot = new Map<string, Appearances | undefined>();
  let follow: ReturnType<typeof appearanceFollower> | undefined;
  let read = 0;
  return function* ({ id }) {
    follow ??= appearanceFollower(flow, peopleIn(flow.characters, board));
    for (let next = board[read]; next && !byShot.has(id); next = board[++read]) {
      const appearances = yield* follow(storyOf(directory, next));
      next.shots.forEach((shot, index) => byShot.set(shot.id, appearances[index]));
    }
    return byShot.get(id);
  };
}
