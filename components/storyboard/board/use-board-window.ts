import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useMemo, useState, type RefObject } from 'react';
import {
  GAP_PX,
  placeScenes,
  type Grid,
  type PlacedScene,
  type ShownScene,
} from '@/lib/client/episodes/board-layout';

/** The part of a card under its frame, with the card's border. */
export const CAPTION_PX = 136;
/** The board renders again each time that the page has scrolled this far. */
const BAND_PX = 300;
/** Enough that the keyboard always has a next card to go to. */
const SPARE_BANDS = 2;
/** A board up to this height is rendered whole, so that the browser's own search works. */
const WHOLE_UP_TO_PX = 5_000;

function gridFor(width: number, ratio: number): Grid {
  const narrowest = width < 520 ? 160 : ratio < 1 ? 190 : 250;
  const columns = Math.max(1, Math.floor((width + GAP_PX) / (narrowest + GAP_PX)));
  const cardWidth = (width - GAP_PX * (columns - 1)) / columns;
  return { columns, rowPx: Math.round(cardWidth / ratio) + CAPTION_PX + GAP_PX };
}

export interface BoardWindow {
  grid: Grid;
  placed: PlacedScene[];
  height: number;
  /** The vertical range of the board that has to be rendered. */
  from: number;
  to: number;
}

/** Lays the scenes out in the list's width. Without a ratio they show no frames. */
export function useBoardWindow(
  list: RefObject<HTMLElement | null>,
  scenes: ShownScene[],
  ratio: number | undefined,
): BoardWindow {
  const [width, setWidth] = useState(0);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    function measure(): void {
      if (!list.current) return;
      setWidth(list.current.clientWidth);
      setTop(Math.round(list.current.getBoundingClientRect().top + scrollY));
    }
    measure();
    // Whatever grows above the list changes the page's height.
    const observer = new ResizeObserver(measure);
    observer.observe(document.body);
    return () => observer.disconnect();
  }, [list]);

  const grid = useMemo(
    () => (ratio ? gridFor(width, ratio) : { columns: 1, rowPx: 0 }),
    [width, ratio],
  );
  const placed = useMemo(() => (width ? placeScenes(scenes, grid) : []), [scenes, grid, width]);
  const last = placed.at(-1);
  const height = last ? last.top + last.height : 0;
  const bands = useWindowVirtualizer({
    count: Math.ceil(height / BAND_PX),
    estimateSize: () => BAND_PX,
    scrollMargin: top,
    overscan: SPARE_BANDS,
    useFlushSync: false,
  }).getVirtualIndexes();
  if (height <= WHOLE_UP_TO_PX) return { grid, placed, height, from: 0, to: height };
  const [from, to] = [(bands[0] ?? 0) * BAND_PX, ((bands.at(-1) ?? 0) + 1) * BAND_PX];
  return { grid, placed, height, from, to };
}
