import { useShortcuts } from '@/components/ui/use-shortcuts';
import { shotBeside, type ShownScene } from '@/lib/client/episodes/board-layout';
import { findShot } from '@/lib/client/episodes/find-shot';
import { keepOffers } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import type { Episode } from '@/lib/flows/episodes/episode.contract';
import { changeAddress } from './address';
import { offerOf, type MarksOf } from './marks';
import { stepScene } from './scene-commands';
import { shotCommands, stepShot } from './shot-commands';
import type { BoardActions } from './use-board-actions';

const WAYS = ['left', 'right', 'up', 'down'] as const;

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

  function goTo(part: { id: string } | undefined): void {
    if (part) actions.attend({ id: part.id });
  }

  function pressArrow(id: string, way: (typeof WAYS)[number], moves: boolean): void {
    const step = way === 'left' || way === 'up' ? -1 : 1;
    const index = scenes.findIndex(({ scene }) => scene.id === id);
    if (index < 0 && moves)
      stepShot(episode, id, way === 'up' || way === 'down' ? step * columns : step, actions)?.();
    else if (index < 0) goTo(shotBeside(scenes, columns, id, way));
    else if (moves) stepScene(episode, id, step, actions)?.();
    else
      goTo(
        (way === 'right' && !isOutline && scenes[index]?.shots[0]) || scenes[index + step]?.scene,
      );
  }

  function commandFor(id: string, key: string): (() => unknown) | undefined {
    const found = findShot(episode, id);
    if (!found) return undefined;
    if (key === 'e') return () => onEdit(id);
    const offer = offerOf(found.shot, marksOf);
    const focusId = shotBeside(scenes, columns, id, 'right')?.id;
    if (offer && key === 'k') return () => actions.change(keepOffers([offer]), { focusId });
    if (offer && key === 'x') return () => actions.discard(offer, focusId);
    const name = key === 'backspace' ? 'delete' : key;
    return shotCommands(episode, found, actions)
      .flat()
      .find((command) => command.key?.toLowerCase() === name)?.run;
  }

  useShortcuts((key, target, { shiftKey, repeat }) => {
    const id = target.closest<HTMLElement>('[data-drop]')?.dataset.id;
    const way = WAYS.find((one) => key === `arrow${one}`);
    if (!id) {
      // Up and down go on scrolling the page.
      if (way !== 'left' && way !== 'right') return false;
      const inView = [...document.querySelectorAll<HTMLElement>('[data-part]')].filter(
        (part) => part.getBoundingClientRect().top > 0 && (isOutline || part.matches('a')),
      );
      inView[0]?.focus();
      return true;
    }
    if (actions.isOpening()) return key.length === 1 || key === 'backspace';
    if (way) pressArrow(id, way, shiftKey && canEdit);
    else if (key === ' ' && target.matches('a')) changeAddress({ shot: id });
    else {
      const command = canEdit ? commandFor(id, key) : undefined;
      // A held key must not delete or add shot after shot.
      if (!repeat) command?.();
      return Boolean(command);
    }
    return true;
  });
}
