import { useEffect, type RefObject } from 'react';

/** Less of a tile than this is easily overlooked. */
const NOTICED_PX = 96;

/** On a small screen the grid starts below the fold, where a purchase would seem to do nothing. */
export function useRevealPurchase(
  grid: RefObject<HTMLElement | null>,
  requestId: string | undefined,
): void {
  useEffect(() => {
    const tile = grid.current?.firstElementChild;
    if (requestId && tile && tile.getBoundingClientRect().top > window.innerHeight - NOTICED_PX)
      tile.scrollIntoView({ block: 'nearest' });
  }, [grid, requestId]);
}
