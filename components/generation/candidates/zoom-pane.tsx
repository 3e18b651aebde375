import { useEffect, useState, type ReactNode } from 'react';
import {
  TransformComponent,
  TransformWrapper,
  type ReactZoomPanPinchRef as Pane,
} from 'react-zoom-pan-pinch';
import { Picture } from '@/components/ui/picture';

/** Keeps every pane on the same part of its picture. */
class LinkedZoom {
  readonly #panes = new Map<string, Pane>();
  #isCopying = false;

  /** A pane that appears joins the others where they are. */
  join(name: string, pane: Pane): void {
    const [leader] = this.#panes.values();
    this.#panes.set(name, pane);
    if (leader && leader !== pane) this.lead(leader);
  }

  leave(name: string): void {
    this.#panes.delete(name);
  }

  lead({ instance }: Pane): void {
    // Moving a pane reports a move of its own.
    if (this.#isCopying) return;
    this.#isCopying = true;
    const { positionX, positionY, scale } = instance.state;
    for (const pane of this.#panes.values())
      if (pane.instance !== instance) void pane.setTransform(positionX, positionY, scale, 0);
    this.#isCopying = false;
  }

  step(direction: 'in' | 'out' | 'fit'): void {
    const [pane] = this.#panes.values();
    if (direction === 'fit') void pane?.resetTransform(0);
    else void pane?.[direction === 'in' ? 'zoomIn' : 'zoomOut'](0.5, 0);
  }
}

export function useLinkedZoom(): LinkedZoom {
  return useState(() => new LinkedZoom())[0];
}

const FILL = { width: '100%', height: '100%' };

interface ZoomPaneProps {
  name: 'pinned' | 'shown';
  zoom: LinkedZoom;
  uri: string;
  label: string;
  isLabelled: boolean;
}

/** The zoom stays while the picture changes, so one detail can be checked in each. */
export function ZoomPane({ name, zoom, uri, label, isLabelled }: ZoomPaneProps): ReactNode {
  useEffect(() => () => zoom.leave(name), [zoom, name]);
  return (
    <figure className="relative min-h-0 min-w-0 flex-1 cursor-grab">
      <TransformWrapper
        maxScale={12}
        disablePadding
        doubleClick={{ mode: 'toggle', step: 1.5 }}
        onInit={(pane) => zoom.join(name, pane)}
        onTransform={(pane) => zoom.lead(pane)}
      >
        <TransformComponent wrapperStyle={{ ...FILL, position: 'absolute' }} contentStyle={FILL}>
          <Picture key={uri} uri={uri} alt={label} className="size-full" />
        </TransformComponent>
      </TransformWrapper>
      {isLabelled && (
        <figcaption className="absolute top-2 left-2 rounded-md border bg-raised px-2 py-1 text-[13px] font-medium">
          {label}
        </figcaption>
      )}
    </figure>
  );
}
