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
import type { Command } from '@/components/ui/command-items';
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
import { shotNumber, type Episode } from '@/lib/flows/episodes/episode.contract';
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

/** In the groups of the menu. */
export function shotCommands(
  episode: Episode,
  { scene, sceneIndex, shot: { id }, index, number }: FoundShot,
  actions: BoardActions,
): Command[][] {
  const [previous, next] = [scene.shots[index - 1], scene.shots[index + 1]];
  const joined = `Joined shots ${number} and ${shotNumber(sceneIndex, index + 1)}`;
  const deleted = { says: `Deleted shot ${number}`, focusId: (next ?? previous ?? scene).id };
  return [
    [
      {
        label: 'Add a shot after',
        icon: Plus,
        key: 'A',
        run: () => actions.add(addShot(scene.id, id), true),
      },
      { label: 'Duplicate', icon: Copy, key: 'D', run: () => actions.add(duplicateShot(id)) },
      { label: 'Split in two', icon: Scissors, key: 'S', run: () => actions.add(splitShot(id)) },
      {
        label: 'Join with the next',
        icon: Merge,
        key: 'J',
        run: next && (() => actions.change(joinShots(id, next.id), { says: joined })),
      },
      {
        label: 'Start a new scene here',
        icon: SeparatorHorizontal,
        run: previous && (() => actions.add(splitScene(id), true)),
      },
    ],
    [
      {
        label: 'Move earlier',
        icon: ArrowLeft,
        key: '⇧ ←',
        run: stepShot(episode, id, -1, actions),
      },
      { label: 'Move later', icon: ArrowRight, key: '⇧ →', run: stepShot(episode, id, 1, actions) },
    ],
    [
      {
        label: 'Delete',
        icon: Trash2,
        key: 'Delete',
        run: () => actions.change(remove(id), deleted),
      },
    ],
  ];
}
