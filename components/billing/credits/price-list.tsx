import type { ReactNode } from 'react';
import { LoadFailure } from '@/components/ui/load-failure';
import { Skeleton } from '@/components/ui/skeleton';
import { useOperation } from '@/lib/client/use-operation';
import { ModelSummary } from './model-summary';

export function PriceList(): ReactNode {
  const catalog = useOperation('list_models', {});
  if (catalog.isPending) return <Skeleton block="h-20" />;
  if (!catalog.data) return <LoadFailure what="the prices" query={catalog} />;
  return (
    <ul className="divide-y card">
      {catalog.data.models.map((model) => (
        <li key={model.id} className="flex p-4">
          <ModelSummary model={model} />
        </li>
      ))}
    </ul>
  );
}
