import { Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { Skeleton } from '@/components/ui/skeleton';
import { useOperation } from '@/lib/client/use-operation';
import { ModelRow } from './model-row';

export function Catalog(): ReactNode {
  const query = useOperation('list_catalog', {});
  if (query.isPending) return <Skeleton className="flex flex-col gap-px" block="h-18" count={8} />;
  if (!query.data) return <LoadFailure what="the models" query={query} />;
  const { entries } = query.data;
  if (entries.length === 0) {
    return (
      <EmptyState icon={Tags} heading="h3" title="No models are left">
        Nothing can be drawn. Bring one back by calling save_model with its id.
      </EmptyState>
    );
  }
  const usable = entries.filter(({ problem }) => !problem);
  return (
    <ul aria-label="Models" className="divide-y card">
      {[...usable, ...entries.filter(({ problem }) => problem)].map((entry) => (
        <ModelRow
          key={entry.id}
          entry={entry}
          isDefault={entry === usable.find(({ kind }) => kind === entry.kind)}
        />
      ))}
    </ul>
  );
}
