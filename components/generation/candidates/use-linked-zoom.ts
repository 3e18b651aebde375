import { useState } from 'react';
import type { ReactZoomPanPinchRef as Pane } from 'react-zoom-pan-pinch';

/** Keeps every pane on the same part of its picture. */
export class LinkedZoom {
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

  step(way: 'in' | 'out' | 'fit'): void {
    const [pane] = this.#panes.values();
    if (way === 'fit') void pane?.resetTransform(0);
    else void pane?.[way === 'in' ? 'zoomIn' : 'zoomOut'](0.5, 0);
  }
}

export function useLinkedZoom(): LinkedZoom {
  return useState(() => new LinkedZoom())[0];
}
