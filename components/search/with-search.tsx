import { Search } from 'lucide-react';
import { createContext, use, useCallback, useState, type ReactNode } from 'react';
import { commandsAt, useCommands, type Offered } from '@/lib/client/commands';
import { useHydrated } from '@/lib/client/use-hydrated';
import { SearchDialog } from './search-dialog';

const OpenSearchContext = createContext<(() => void) | undefined>(undefined);

export function SearchButton(): ReactNode {
  const open = use(OpenSearchContext);
  const isApple = useHydrated() && /Mac|iPhone|iPad/.test(navigator.userAgent);
  return (
    <button
      type="button"
      aria-keyshortcuts="Control+K Meta+K"
      onClick={open}
      className="flex h-9 shrink-0 items-center gap-2.5 rounded-lg px-2.5 font-medium text-muted -outline-offset-2 hover:bg-ink/4 hover:text-ink"
    >
      <Search className="size-4" />
      Search
      <kbd aria-hidden className="ml-auto rounded border px-1 font-sans text-xs max-lg:hidden">
        {isApple ? '⌘' : 'Ctrl'} K
      </kbd>
    </button>
  );
}

/** Ctrl-K or Cmd-K opens the search from anywhere, also from inside a field. */
export function WithSearch({ children }: { children: ReactNode }): ReactNode {
  /** While it is open: the commands for what had the focus. */
  const [scopes, setScopes] = useState<Offered[]>();
  const open = useCallback(() => setScopes(commandsAt(document.body)), []);

  useCommands('Everywhere', (target) => [
    {
      label: 'Find anything, or a command',
      keys: ['mod+k'],
      alsoIn: '*',
      run: () => setScopes(scopes ? undefined : commandsAt(target)),
    },
  ]);

  return (
    <OpenSearchContext value={open}>
      {children}
      {scopes && <SearchDialog scopes={scopes} onClose={() => setScopes(undefined)} />}
    </OpenSearchContext>
  );
}
