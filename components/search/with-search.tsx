import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { OpenSearchContext } from './search-button';
import { SearchDialog } from './search-dialog';

/** Ctrl-K or Cmd-K opens the search from anywhere, also from inside a field. */
export function WithSearch({ children }: { children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const open = useCallback(() => setOpen(true), []);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
      // On a keyboard without Latin letters, the key in K's place.
      const isK = /^[a-z]$/i.test(event.key) ? /k/i.test(event.key) : event.code === 'KeyK';
      if (!isK) return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);

  return (
    <OpenSearchContext value={open}>
      {children}
      {isOpen && <SearchDialog onClose={() => setOpen(false)} />}
    </OpenSearchContext>
  );
}
