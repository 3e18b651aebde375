import {
  DndContext,
  DragOverlay,
  MouseSensor,
  TouchSensor,
  useSensor,
  useSensors,
} from '@dnd-kit/core';
import { useEffect, useId, useRef, useState, type CSSProperties, type ReactNode } from 'react';

/** What `useDraggable` is given as its data. It can land beside any `data-drop` of its kind. */
export interface Dragged {
  kind: string;
  id: string;
  label: string;
}

export interface Spot {
  /** The `data-id` of what it lands beside. */
  id: string;
  side: 'before' | 'after';
}

const MOUSE = { activationConstraint: { distance: 6 } };
/** A finger that moves sooner is scrolling. */
const TOUCH = { activationConstraint: { delay: 250, tolerance: 8 } };
const silent = (): undefined => undefined;
/** No announcements: dragging is for pointers, and the keyboard has its own keys and menus. */
const ACCESSIBILITY = {
  announcements: {
    onDragStart: silent,
    onDragOver: silent,
    onDragEnd: silent,
    onDragCancel: silent,
  },
};

/** Reads the DOM, since a long list renders only what is near the window. */
function nearestSpot(
  kind: string,
  x: number,
  y: number,
): (Spot & { line: CSSProperties }) | undefined {
  const [nearest] = [...document.querySelectorAll<HTMLElement>(`[data-drop=${kind}]`)]
    .map((element) => {
      const box = element.getBoundingClientRect();
      const across = Math.max(box.left - x, 0, x - box.right);
      const down = Math.max(box.top - y, 0, y - box.bottom);
      return { element, box, across, down };
    })
    .sort((a, b) => a.down - b.down || a.across - b.across);
  if (!nearest) return undefined;
  const { left, right, top, bottom, width, height } = nearest.box;
  const isStacked = 2 * width > (nearest.element.parentElement?.clientWidth ?? 0);
  const isBefore = isStacked ? y < top + height / 2 : x < left + width / 2;
  return {
    id: nearest.element.dataset.id ?? '',
    side: isBefore ? 'before' : 'after',
    line: isStacked
      ? { left, width, height: 4, top: (isBefore ? top : bottom) - 2 }
      : { top, height, width: 4, left: isBefore ? left - 10 : right + 6 },
  };
}

interface ReorderProps {
  onDrop: (dragged: Dragged, spot: Spot) => void;
  children: ReactNode;
}

/** Nothing shifts during a drag: a line shows where the thing will land. */
export function Reorder({ onDrop, children }: ReorderProps): ReactNode {
  const sensors = useSensors(useSensor(MouseSensor, MOUSE), useSensor(TouchSensor, TOUCH));
  const [dragged, setDragged] = useState<Dragged>();
  const spot = useRef<Spot>(undefined);
  return (
    <DndContext
      id={useId()}
      sensors={sensors}
      accessibility={ACCESSIBILITY}
      autoScroll={{ layoutShiftCompensation: false }}
      onDragStart={({ active }) => {
        spot.current = undefined;
        setDragged(active.data.current as Dragged);
      }}
      onDragCancel={() => setDragged(undefined)}
      onDragEnd={() => {
        if (dragged && spot.current) onDrop(dragged, spot.current);
        setDragged(undefined);
      }}
    >
      {children}
      {dragged && <DropLine kind={dragged.kind} onSpot={(found) => (spot.current = found)} />}
      <DragOverlay dropAnimation={null} className="grid cursor-grabbing place-items-center">
        <bdi className="max-w-64 min-w-max card px-3 py-2 font-medium shadow-xl">
          {dragged?.label}
        </bdi>
      </DragOverlay>
    </DndContext>
  );
}

function DropLine({ kind, onSpot }: { kind: string; onSpot: (spot?: Spot) => void }): ReactNode {
  const [line, setLine] = useState<CSSProperties>();
  const pointer = useRef<Pick<Touch, 'clientX' | 'clientY'>>(undefined);
  useEffect(() => {
    function follow(event: Event): void {
      if (event instanceof MouseEvent) pointer.current = event;
      else if (event.type === 'touchmove') pointer.current = (event as TouchEvent).touches[0];
      if (!pointer.current) return;
      const found = nearestSpot(kind, pointer.current.clientX, pointer.current.clientY);
      onSpot(found);
      setLine(found?.line);
    }
    const listening = new AbortController();
    for (const type of ['mousemove', 'touchmove', 'scroll'])
      window.addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, [kind, onSpot]);
  return (
    line && <div className="pointer-events-none fixed z-15 rounded-full bg-accent" style={line} />
  );
}

/** The id that a dropped item comes after. Undefined puts it first. */
export function afterIdOf(ids: string[], { id, side }: Spot): string | undefined {
  const index = ids.indexOf(id);
  return index < 0 ? undefined : ids[side === 'after' ? index : index - 1];
}
