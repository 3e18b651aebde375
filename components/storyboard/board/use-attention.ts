import { useLayoutEffect, useRef, type RefObject } from 'react';
import { SCENE_HEADER_PX, topOf } from '@/lib/client/episodes/board-layout';
import type { Attention } from './use-board-actions';
import type { BoardWindow } from './use-board-window';

const TOP_BAR_PX = 56;

/** Scrolls to a scene or a shot, and focuses it once it has been drawn. */
export function useAttention(
  list: RefObject<HTMLElement | null>,
  { placed, grid }: BoardWindow,
  attention: Attention | undefined,
  onNew: (id: string) => void,
): void {
  const scrolledTo = useRef<Attention>(undefined);
  const focused = useRef<Attention>(undefined);
  useLayoutEffect(() => {
    if (!attention || focused.current === attention || !list.current) return;
    const { id, isNew } = attention;
    const top = topOf(placed, grid, id);
    if (top === undefined) return;
    if (scrolledTo.current !== attention) {
      scrolledTo.current = attention;
      const isScene = placed.some(({ scene }) => scene.id === id);
      const start = list.current.getBoundingClientRect().top + top;
      const above = start - TOP_BAR_PX - (isScene ? 0 : SCENE_HEADER_PX);
      const below = start + grid.rowPx + (isScene ? SCENE_HEADER_PX : 0) - innerHeight;
      // From afar, it is easier to find at the top than at the window's lower edge.
      if (above < 0 || below > innerHeight / 2) scrollBy(0, above);
      else if (below > 0) scrollBy(0, Math.min(below, above));
    }
    const element = list.current.querySelector<HTMLElement>(`[data-part="${CSS.escape(id)}"]`);
    if (!element) return;
    focused.current = attention;
    element.focus({ preventScroll: true });
    if (isNew) onNew(id);
  });
}
