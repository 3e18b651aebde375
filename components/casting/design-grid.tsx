import type { ReactNode } from 'react';
import type { Planning } from '@/components/generation/plans/use-plan';
import { VirtualGrid } from '@/components/ui/virtual-grid';
import type { Design } from '@/lib/rules/looks';
import { searchKey } from '@/lib/rules/names';
import type { Flow } from '@/lib/series/flow.contract';
import { DesignCard } from './design-card';

export const GRID_CLASS = 'tiles-40 gap-3 sm:tiles-60 sm:gap-5';
/** A shorter list needs no search box. */
export const SEARCHABLE_FROM = 9;

export function matching(designs: Design[], search: string): Design[] {
  const key = searchKey(search);
  return key
    ? designs.filter(({ name, aliases }) =>
        [name, ...aliases].some((one) => searchKey(one).includes(key)),
      )
    : designs;
}

interface DesignGridProps {
  label: string;
  flow: Flow;
  designs: Design[];
  planning: Planning;
}

export function DesignGrid({ label, flow, designs, planning }: DesignGridProps): ReactNode {
  return (
    <VirtualGrid label={label} className={GRID_CLASS} items={designs}>
      {(design) => (
        <DesignCard
          key={design.id}
          flow={flow}
          design={design}
          needs={planning.needsOf(design.id)}
        />
      )}
    </VirtualGrid>
  );
}
