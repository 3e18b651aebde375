import { ArrowDownUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoice, MenuChoices } from '@/components/ui/menu';
import type { Sort } from './use-candidates';

const SORTS: Record<Sort, string> = {
  newest: 'Newest first',
  most_like: 'Most like first',
  least_like: 'Drifted first',
};

export function SortMenu({
  sort,
  onSort,
}: {
  sort: Sort;
  onSort: (sort: Sort) => void;
}): ReactNode {
  return (
    <Menu
      align="end"
      trigger={
        <Button variant={sort === 'newest' ? 'ghost' : 'chosen'} size="small" icon={ArrowDownUp}>
          <span className="sr-only">Sort:</span> {SORTS[sort]}
        </Button>
      }
    >
      <MenuChoices value={sort} onValueChange={(next) => onSort(next as Sort)}>
        {Object.entries(SORTS).map(([value, label]) => (
          <MenuChoice key={value} value={value}>
            {label}
          </MenuChoice>
        ))}
      </MenuChoices>
    </Menu>
  );
}
