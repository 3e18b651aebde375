import { useState } from 'react';

/** A menu's item is gone by the time that its dialog closes, so the menu's button stands in. */
function findOpener(): Element | null {
  const triggerId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return triggerId ? document.getElementById(triggerId) : document.activeElement;
}

/** For a dialog that is mounted when it opens: Radix returns the focus only to a trigger of its own. */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(findOpener);
  return (event) => {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus();
  };
}
