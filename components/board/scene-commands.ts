import { ArrowDown, ArrowUp, Merge, Plus, Trash2 } from 'lucide-react';
import type { Command } from '@/components/ui/command-items';
import { addScene, joinScenes, moveScene } from '@/lib/client/episodes/scene-edits';
import { remove } from '@/lib/client/episodes/shot-edits';
import { countOf } from '@/lib/client/format';
import type { Episode, Scene } from '@/lib/flows/episodes/episode.contract';
import type { BoardActions } from './use-board-actions';

export function stepScene(
  { scenes }: Episode,
  id: string,
  step: -1 | 1,
  actions: BoardActions,
): (() => void) | undefined {
  const index = scenes.findIndex((scene) => scene.id === id);
  const afterId = scenes[step < 0 ? index - 2 : index + 1]?.id;
  return scenes[index + step] && (() => actions.change(moveScene(id, afterId), { focusId: id }));
}

/** In the groups of the menu. */
export function sceneCommands(episode: Episode, scene: Scene, actions: BoardActions): Command[][] {
  const { id, shots } = scene;
  const index = episode.scenes.indexOf(scene);
  const [previous, next] = [episode.scenes[index - 1], episode.scenes[index + 1]];
  const joined = `Joined scenes ${index + 1} and ${index + 2}`;
  const deleted = {
    says: `Deleted scene ${index + 1} with ${countOf(shots.length, 'shot')}`,
    focusId: (next ?? previous)?.id,
  };
  return [
    [
      { label: 'Add a scene after', icon: Plus, run: () => actions.add(addScene(id), true) },
      {
        label: 'Join with the next scene',
        icon: Merge,
        run: next && (() => actions.change(joinScenes(id, next.id), { says: joined })),
      },
      { label: 'Move up', icon: ArrowUp, key: '⇧ ↑', run: stepScene(episode, id, -1, actions) },
      { label: 'Move down', icon: ArrowDown, key: '⇧ ↓', run: stepScene(episode, id, 1, actions) },
    ],
    [{ label: 'Delete the scene', icon: Trash2, run: () => actions.change(remove(id), deleted) }],
  ];
}
