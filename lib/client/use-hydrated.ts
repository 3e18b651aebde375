import { useSyncExternalStore } from 'react';

const neverChanges = () => () => {};

/** False while the page is only the server's markup, whose buttons do nothing yet. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
