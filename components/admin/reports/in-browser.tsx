import type { ReactNode } from 'react';
import { Skeleton } from '@/components/ui/skeleton';
import { useHydrated } from '@/lib/client/use-hydrated';

/** For what depends on the reader's time zone, which the server does not know. */
export function InBrowser({ children }: { children: ReactNode }): ReactNode {
  return useHydrated() ? children : <Skeleton block="h-96" />;
}
