import { useState } from 'react';

/** For a dialog that is mounted when it opens: Radix returns the focus only to a trigger of its own. */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(() => document.activeElement);
  return (event) => {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus();
  };
}
