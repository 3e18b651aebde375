import { ArrowDown, ArrowUp, Merge, Plus, Trash2 } from 'lucide-react';
import type { Command } from '@/lib/client/commands';
import { addScene, moveScene } from '@/lib/client/episodes/scene-edits';
import { remove } from '@/lib/client/episodes/shot-edits';
import { countOf } from '@/lib/client/format';
import type { Episode, Scene } from '@/lib/series/episodes/episode.contract';
import type { BoardActions } from './use-board-actions';

function stepScene(
  { scenes }: Episode,
  id: string,
  step: -1 | 1,
  actions: BoardActions,
): (() => void) | undefined {
  const index = scenes.findIndex((scene) => scene.id === id);
  const afterId = scenes[step < 0 ? index - 2 : index + 1]?.id;
  return scenes[index + step] && (() => actions.change(moveScene(id, afterId), { focusId: id }));
}

/** A scene's commands, grouped as in its menu. */
export function sceneCommands(episode: Episode, scene: Scene, actions: BoardActions): Command[][] {
  const { id, shots } = scene;
  const index = episode.scenes.indexOf(scene);
  const [previous, next] = [episode.scenes[index - 1], episode.scenes[index + 1]];
  const deleted = {
    says: `Deleted scene ${index + 1} with ${countOf(shots.length, 'shot')}`,
    focusId: (next ?? previous)?.id,
  };
  return [
    [
      {
        label: 'Add a scene after',
        icon: Plus,
        run: () => actions.add(addScene(id), { opens: true, focusId: id }),
      },
      {
        label: 'Join with the next scene',
        icon: Merge,
        run: next && (() => actions.askToJoin(id)),
      },
      {
        label: 'Move up',
        icon: ArrowUp,
        keys: ['shift+arrowup', 'shift+arrowleft'],
        run: stepScene(episode, id, -1, actions),
      },
      {
        label: 'Move down',
        icon: ArrowDown,
        keys: ['shift+arrowdown', 'shift+arrowright'],
        run: stepScene(episode, id, 1, actions),
      },
    ],
    [{ label: 'Delete the scene', icon: Trash2, run: () => actions.change(remove(id), deleted) }],
  ];
}
