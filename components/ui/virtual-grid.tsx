import { useWindowVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
  type Ref,
} from 'react';

/** Enough that the keyboard always has a next tile to go to. */
const SPARE_ROWS = 3;
/** A list up to this length is rendered whole, for printing and for the browser's own search. */
const WHOLE_UP_TO = 60;

interface VirtualGridProps<Item> {
  ref?: Ref<HTMLUListElement | null>;
  label: string;
  /** Sets the columns and the gap. Every tile must be as high as the first. */
  className: string;
  items: readonly Item[];
  onNearEnd?: () => unknown;
  /** One keyed `li`. */
  children: (item: Item) => ReactNode;
}

/** A grid in the page's own scroll that holds only the rows near the window. */
export function VirtualGrid<Item>(props: VirtualGridProps<Item>): ReactNode {
  const { ref, items, onNearEnd } = props;
  const list = useRef<HTMLUListElement>(null);
  useImperativeHandle<HTMLUListElement | null, HTMLUListElement | null>(ref, () => list.current);
  const [{ columns, rowHeight, top }, setLayout] = useState({ columns: 4, rowHeight: 300, top: 0 });
  const rowCount = Math.ceil(items.length / columns);
  const virtualizer = useWindowVirtualizer({
    count: rowCount,
    estimateSize: () => rowHeight,
    scrollMargin: top,
    overscan: SPARE_ROWS,
  });

  useLayoutEffect(() => {
    const grid = list.current;
    if (!grid) return;
    const observer = new ResizeObserver(() => {
      const { gridTemplateColumns, rowGap } = getComputedStyle(grid);
      const tile = grid.firstElementChild?.getBoundingClientRect();
      if (!tile) return;
      setLayout({
        columns: gridTemplateColumns.split(' ').length,
        rowHeight: tile.height + (parseFloat(rowGap) || 0),
        top: grid.getBoundingClientRect().top + scrollY,
      });
    });
    observer.observe(grid, { box: 'border-box' });
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, rowHeight]);

  const rows = virtualizer.getVirtualItems();
  const isWhole = items.length <= WHOLE_UP_TO;
  const first = isWhole ? 0 : (rows[0]?.index ?? 0);
  const end = isWhole ? rowCount : (rows.at(-1)?.index ?? 0) + 1;
  const isNearEnd = end >= rowCount;
  useEffect(() => void (isNearEnd && onNearEnd?.()), [isNearEnd, onNearEnd]);

  return (
    <ul
      ref={list}
      aria-label={props.label}
      className={`${props.className} [overflow-anchor:none]`}
      style={{ paddingTop: first * rowHeight, paddingBottom: (rowCount - end) * rowHeight }}
    >
      {items.slice(first * columns, end * columns).map(props.children)}
    </ul>
  );
}
