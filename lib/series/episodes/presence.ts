import { actionOf } from '@/lib/rules/episodes/action';
import type { StoredScene, StoredShot } from '@/lib/rules/patches/stored-episode';
import { endsOnCall } from '@/lib/rules/presence/conversation';
import { ENDING_SHOTS, endingOf, type Presence } from '@/lib/rules/presence/track-scene';
import { mapInSteps, type Steps } from '@/lib/rules/steps';
import type { Directory } from './directory';
import { showDialogue } from './stored-dialogue';
import { trackerOf, type Track } from './tracked-scenes';

export type Board = { scene: StoredScene; shots: StoredShot[] }[];

/** For each shot of that scene, in order. */
export type PresenceIn = (sceneId: string) => Steps<Presence[]>;

export const characterIdOf = (token: string): string => token.split(':', 1)[0] ?? '';

export function castNames({ characters }: Directory, { cast }: StoredShot): string[] {
  return cast.flatMap((token) => characters.get(characterIdOf(token))?.name ?? []);
}

/** A plan asks of the same board for its prompts and for its notes. */
const finders = new WeakMap<Board, PresenceIn>();

/** Who is where in an episode's scenes. A scene is read when it is first asked for. */
export function presenceFinder(directory: Directory, board: Board): PresenceIn {
  const finder = finders.get(board) ?? newFinder(directory, board);
  finders.set(board, finder);
  return finder;
}

function newFinder(directory: Directory, board: Board): PresenceIn {
  const places = new Map(board.map(({ scene }, place) => [scene.id, place]));
  const tracked = new Map<string, Presence[]>();
  let tracker: Track | undefined;

  function* actions(): Generator<string> {
    for (const { shots } of board) for (const { action } of shots) yield action;
  }

  function* track(place: number): Steps<Presence[]> {
    const { scene, shots = [] } = board[place] ?? {};
    tracker ??= yield* trackerOf(directory, actions());
    // A scene of nobody, such as an establishing shot, hands on those of the scene before it.
    const before = board
      .slice(Math.max(0, place - 2), Math.max(0, place))
      .findLast((one) => one.shots.some(({ cast }) => cast.length > 0));
    const earlier = before?.shots.slice(-ENDING_SHOTS) ?? [];
    return yield* tracker({
      heading: scene?.heading ?? '',
      before: endingOf(earlier.map((shot) => castNames(directory, shot))),
      isOnCall: endsOnCall(earlier),
      shots: yield* mapInSteps(shots, (shot) => ({
        action: actionOf(shot),
        dialogue: shot.dialogue && showDialogue(directory, shot.dialogue),
        camera: shot.camera,
        prompt: shot.prompt,
        cast: shot.isCastByWords ? undefined : castNames(directory, shot),
      })),
    });
  }

  return function* (sceneId) {
    const presences = tracked.get(sceneId) ?? (yield* track(places.get(sceneId) ?? -1));
    tracked.set(sceneId, presences);
    return presences;
  };
}
