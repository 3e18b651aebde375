import { Check, Maximize2, Pencil, X } from 'lucide-react';
import { useCommands, type Command } from '@/lib/client/commands';
import { shotBeside, type ShownScene } from '@/lib/client/episodes/board-layout';
import { findScene, findShot } from '@/lib/client/episodes/find-shot';
import { keepOffers } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import { changeAddress } from './address';
import { offerOf, type MarksOf } from './marks';
import { sceneCommands } from './scene-commands';
import { shotCommands, stepShot } from './shot-commands';
import type { BoardActions } from './use-board-actions';

const DIRECTIONS = ['left', 'right', 'up', 'down'] as const;

/** The scene or the shot that an element belongs to. */
export function partIdAt(target: Element): string | undefined {
  return target.closest<HTMLElement>('[data-drop]')?.dataset.id;
}

interface BoardKeysOptions {
  episode: Episode;
  scenes: ShownScene[];
  columns: number;
  isOutline: boolean;
  marksOf: MarksOf;
  actions: BoardActions;
  onEdit: (id: string) => void;
}

/** The keys act on the scene or the shot that has the focus. */
export function useBoardKeys(options: BoardKeysOptions): void {
  const { episode, scenes, columns, isOutline, marksOf, actions, onEdit } = options;
  const canEdit = useCanEdit();

  /** Returns false to leave the key to the browser, which scrolls the page. */
  function pressArrow(id: string | undefined, key: string | undefined): boolean {
    const direction = DIRECTIONS.find((one) => key === `arrow${one}`) ?? 'right';
    if (!id) {
      if (direction === 'up' || direction === 'down') return false;
      [...document.querySelectorAll<HTMLElement>('[data-part]')]
        .find((part) => part.getBoundingClientRect().top > 0 && (isOutline || part.matches('a')))
        ?.focus();
      return true;
    }
    const step = direction === 'left' || direction === 'up' ? -1 : 1;
    const index = scenes.findIndex(({ scene }) => scene.id === id);
    const part =
      index < 0
        ? shotBeside(scenes, columns, id, direction)
        : (direction === 'right' && !isOutline && scenes[index]?.shots[0]) ||
          scenes[index + step]?.scene;
    if (part) actions.requestFocus({ id: part.id });
    return true;
  }

  function editing(id = ''): Command[] {
    const scene = findScene(episode, id);
    if (scene) return sceneCommands(episode, scene, actions).flat();
    const found = findShot(episode, id);
    const offer = found && offerOf(found.shot, marksOf);
    const focusId = found && shotBeside(scenes, columns, id, 'right')?.id;
    const byRow = (key?: string): unknown =>
      stepShot(episode, id, key === 'shift+arrowup' ? -columns : columns, actions)?.();
    return [
      {
        label: 'Edit its words, camera and duration',
        icon: Pencil,
        keys: ['e'],
        run: found && (() => onEdit(id)),
      },
      {
        label: 'Keep the frame to review, and go on',
        icon: Check,
        keys: ['k'],
        run:
          offer && (() => actions.change(keepOffers([offer]), { focusId, label: 'Kept a frame' })),
      },
      {
        label: 'Discard the frame to review, and go on',
        icon: X,
        keys: ['x'],
        run: offer && (() => actions.discard(offer, focusId)),
      },
      ...shotCommands(episode, found, actions).flat(),
      {
        label: 'Move up or down a row',
        keys: ['shift+arrowup', 'shift+arrowdown'],
        isMovement: true,
        run: found && byRow,
      },
    ];
  }

  useCommands('Board', (target) => {
    const id = partIdAt(target);
    return [
      {
        label: 'Go from shot to shot',
        keys: DIRECTIONS.map((direction) => `arrow${direction}`),
        isMovement: true,
        run: (key) => pressArrow(id, key),
      },
      {
        label: 'Open the shot and its candidates',
        icon: Maximize2,
        keys: ['space'],
        run: id && target.matches('a') ? () => changeAddress({ shot: id }) : undefined,
      },
      ...(canEdit ? editing(id) : []),
    ];
  });
}
