import type { RefObject } from 'react';
import type { Keeping } from './use-keep';
import { useShortcuts } from './use-shortcuts';

function tilesOf(grid: HTMLElement | null): HTMLElement[] {
  return [...(grid?.querySelectorAll<HTMLElement>('[data-uri]') ?? [])];
}

export function focusTile(grid: HTMLElement | null, uri: string | undefined): void {
  const tile = tilesOf(grid).find(({ dataset }) => dataset.uri === uri);
  tile?.querySelector('button')?.focus({ preventScroll: true });
  tile?.scrollIntoView({ block: 'nearest' });
}

/** The chosen picture is the one with the focus, so Space enlarges it as it presses any button. */
export function useGridKeys(grid: RefObject<HTMLElement | null>, keeping: Keeping): void {
  useShortcuts((key, target) => {
    if (!grid.current) return false;
    const uris = tilesOf(grid.current).map(({ dataset }) => dataset.uri);
    const uri = target.closest<HTMLElement>('[data-uri]')?.dataset.uri;
    if (!uri) {
      // Up and down go on scrolling the page.
      const enters = key === 'arrowleft' || key === 'arrowright';
      if (enters) focusTile(grid.current, uris[0]);
      return enters;
    }

    const columns = getComputedStyle(grid.current).gridTemplateColumns.split(' ').length;
    const step = { arrowleft: -1, arrowright: 1, arrowup: -columns, arrowdown: columns }[key];
    if (step) focusTile(grid.current, uris[uris.indexOf(uri) + step]);
    else if (key === 'k') keeping.keep?.(uri);
    else if (key === 'u') keeping.undo?.();
    else return false;
    return true;
  });
}
