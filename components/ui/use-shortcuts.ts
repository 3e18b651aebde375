import { useEffect, useEffectEvent } from 'react';

/** Places where a key already means something. */
const BUSY_PLACES = 'input, textarea, select, [role=dialog], [role=menu]';

export function isBusyPlace(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest(BUSY_PLACES) !== null;
}

/** The key's name in lower case, or nothing for a chord that belongs to the browser. */
export function plainKey(
  event: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey'>,
): string | undefined {
  return event.ctrlKey || event.metaKey || event.altKey ? undefined : event.key.toLowerCase();
}

/** Hears the keys that nothing else has a use for. `handle` returns whether it used the key. */
export function useShortcuts(
  handle: (key: string, target: Element, event: KeyboardEvent) => boolean,
): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { target } = event;
    if (event.defaultPrevented || !(target instanceof Element) || isBusyPlace(target)) return;
    const key = plainKey(event);
    if (key && handle(key, target, event)) event.preventDefault();
  });
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
}
