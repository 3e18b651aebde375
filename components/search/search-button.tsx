import { Search } from 'lucide-react';
import { createContext, use, type ReactNode } from 'react';
import { useHydrated } from '@/lib/client/use-hydrated';

export const OpenSearchContext = createContext<(() => void) | undefined>(undefined);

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
