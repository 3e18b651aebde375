import {
  ArrowLeft,
  ArrowRight,
  Copy,
  Merge,
  Plus,
  Scissors,
  SeparatorHorizontal,
  Trash2,
} from 'lucide-react';
import type { Command } from '@/lib/client/commands';
import type { FoundShot } from '@/lib/client/episodes/find-shot';
import { splitScene } from '@/lib/client/episodes/scene-edits';
import {
  addShot,
  duplicateShot,
  joinShots,
  moveShot,
  remove,
  slotAfterSteps,
  splitShot,
} from '@/lib/client/episodes/shot-edits';
import { splitWords } from '@/lib/client/episodes/split-words';
import { shotNumber } from '@/lib/rules/episodes/timeline';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { BoardActions } from './use-board-actions';

export function stepShot(
  episode: Episode,
  id: string,
  steps: number,
  actions: BoardActions,
): (() => void) | undefined {
  const slot = slotAfterSteps(episode, id, steps);
  return slot && (() => actions.change(moveShot(id, slot), { focusId: id }));
}

/** What each command does to this shot. */
function runsOn(
  episode: Episode,
  { scene, sceneIndex, shot, index, number }: FoundShot,
  actions: BoardActions,
): Record<string, Command['run']> {
  const { id } = shot;
  const [previous, next] = [scene.shots[index - 1], scene.shots[index + 1]];
  const joined = `Joined shots ${number} and ${shotNumber(sceneIndex, index + 1)}`;
  const deleted = { says: `Deleted shot ${number}`, focusId: (next ?? previous ?? scene).id };
  return {
    add: () => actions.add(addShot(scene.id, id), { opens: true, focusId: id }),
    duplicate: () =>
      actions.add(duplicateShot(id), { label: `Duplicated shot ${number}`, focusId: id }),
    split:
      splitWords(shot) && (() => actions.add(splitShot(id), { label: `Split shot ${number}` })),
    join: next && (() => actions.change(joinShots(id, next.id), { says: joined })),
    newScene: previous && (() => actions.add(splitScene(id), { opens: true, focusId: id })),
    earlier: stepShot(episode, id, -1, actions),
    later: stepShot(episode, id, 1, actions),
    remove: () => actions.change(remove(id), deleted),
  };
}

/**
 * A shot's commands, grouped as in its menu. Without a shot none can be run, but the help lists
 * them.
 */
export function shotCommands(
  episode: Episode,
  found: FoundShot | undefined,
  actions: BoardActions,
): Command[][] {
  const runs = found ? runsOn(episode, found, actions) : {};
  return [
    [
      { label: 'Add a shot after', icon: Plus, keys: ['a'], run: runs.add },
      { label: 'Duplicate', icon: Copy, keys: ['d'], run: runs.duplicate },
      { label: 'Split in two', icon: Scissors, keys: ['s'], run: runs.split },
      { label: 'Join with the next', icon: Merge, keys: ['j'], run: runs.join },
      { label: 'Start a new scene here', icon: SeparatorHorizontal, run: runs.newScene },
    ],
    [
      { label: 'Move earlier', icon: ArrowLeft, keys: ['shift+arrowleft'], run: runs.earlier },
      { label: 'Move later', icon: ArrowRight, keys: ['shift+arrowright'], run: runs.later },
    ],
    [{ label: 'Delete', icon: Trash2, keys: ['delete', 'backspace'], run: runs.remove }],
  ];
}
