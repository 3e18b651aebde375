import { CloudAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { explain } from '@/lib/client/failures';
import { Button } from './button';
import { EmptyState } from './empty-state';

interface LoadFailureProps {
  what: string;
  query: { error: Error | null; refetch: () => unknown };
}

export function LoadFailure({ what, query }: LoadFailureProps): ReactNode {
  return (
    <EmptyState
      icon={CloudAlert}
      title={`Could not load ${what}`}
      actions={<Button onClick={() => query.refetch()}>Try again</Button>}
    >
      {explain(query.error)}
    </EmptyState>
  );
}
