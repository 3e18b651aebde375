import type { RefObject } from 'react';
import { useShortcuts } from '@/components/ui/use-shortcuts';

function tilesOf(grid: HTMLElement | null): HTMLElement[] {
  return [...(grid?.querySelectorAll<HTMLElement>('[data-uri]') ?? [])];
}

export function focusTile(grid: HTMLElement | null, uri: string | undefined): void {
  const tile = tilesOf(grid).find(({ dataset }) => dataset.uri === uri);
  tile?.querySelector('button')?.focus({ preventScroll: true });
  tile?.scrollIntoView({ block: 'nearest' });
}

/**
 * The chosen picture is the one with the focus, so Space enlarges it as it presses any button.
 * `press` gets every key but the arrows, and says whether it used it.
 */
export function useGridKeys(
  grid: RefObject<HTMLElement | null>,
  press: (key: string, uri: string | undefined) => boolean,
): void {
  useShortcuts((key, target) => {
    const uri = target.closest<HTMLElement>('[data-uri]')?.dataset.uri;
    if (!key.startsWith('arrow')) return press(key, uri);
    if (!grid.current) return false;
    const uris = tilesOf(grid.current).map(({ dataset }) => dataset.uri);
    if (!uri) {
      // Up and down go on scrolling the page.
      const enters = key === 'arrowleft' || key === 'arrowright';
      if (enters) focusTile(grid.current, uris[0]);
      return enters;
    }
    const columns = getComputedStyle(grid.current).gridTemplateColumns.split(' ').length;
    const step = { arrowleft: -1, arrowright: 1, arrowup: -columns, arrowdown: columns }[key] ?? 0;
    focusTile(grid.current, uris[uris.indexOf(uri) + step]);
    return true;
  });
}
