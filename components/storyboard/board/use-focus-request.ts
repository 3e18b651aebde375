import { useLayoutEffect, useRef, type RefObject } from 'react';
import { SCENE_HEADER_PX, topOf } from '@/lib/client/episodes/board-layout';
import type { FocusRequest } from './use-board-actions';
import type { BoardWindow } from './use-board-window';

const TOP_BAR_PX = 56;

/** Scrolls to a scene or a shot, and focuses it once it has been drawn. */
export function useFocusRequest(
  list: RefObject<HTMLElement | null>,
  { placed, grid }: BoardWindow,
  focusRequest: FocusRequest | undefined,
  onNew: (id: string) => void,
): void {
  const scrolledTo = useRef<FocusRequest>(undefined);
  const focused = useRef<FocusRequest>(undefined);
  useLayoutEffect(() => {
    if (!focusRequest || focused.current === focusRequest || !list.current) return;
    const { id, isNew } = focusRequest;
    const top = topOf(placed, grid, id);
    if (top === undefined) return;
    if (scrolledTo.current !== focusRequest) {
      scrolledTo.current = focusRequest;
      const isScene = placed.some(({ scene }) => scene.id === id);
      const start = list.current.getBoundingClientRect().top + top;
      const above = start - TOP_BAR_PX - (isScene ? 0 : SCENE_HEADER_PX);
      const below = start + grid.rowPx + (isScene ? SCENE_HEADER_PX : 0) - innerHeight;
      // After a long jump, the target is easier to find at the top of the window than at the
      // bottom.
      if (above < 0 || below > innerHeight / 2) scrollBy(0, above);
      else if (below > 0) scrollBy(0, Math.min(below, above));
    }
    const element = list.current.querySelector<HTMLElement>(`[data-part="${CSS.escape(id)}"]`);
    if (!element) return;
    focused.current = focusRequest;
    element.focus({ preventScroll: true });
    if (isNew) onNew(id);
  });
}
