import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Filter } from '@/components/ui/filter';
import { MenuItem } from '@/components/ui/menu';
import { usePages } from '@/lib/client/use-operation';
import { STATUS_FILTERS, type ChangeFilters, type JobFilters } from './use-job-filters';

export function FilterBar({
  filters,
  onChange,
}: {
  filters: JobFilters;
  onChange: ChangeFilters;
}): ReactNode {
  const series = usePages('list_flows', { status: 'all', limit: 100 });
  const flows = series.data?.pages.flatMap((page) => page.flows) ?? [];
  return (
    <div className="flex max-w-full flex-wrap gap-2">
      {filters.workId && (
        <Button size="small" onClick={() => onChange({ workId: '' })}>
          <span className="sr-only">Clear the filter: </span>One request
          <X className="text-muted" />
        </Button>
      )}
      <Filter
        name="Status"
        all="Any status"
        choices={STATUS_FILTERS}
        value={filters.status}
        onChange={(status) => onChange({ status })}
      />
      <Filter
        name="Series"
        all="All series"
        choices={flows.map(({ flowId, name }) => ({ value: flowId, label: name }))}
        value={filters.seriesId}
        onChange={(seriesId) => onChange({ seriesId })}
      >
        {series.hasNextPage && (
          <MenuItem
            onSelect={(event) => {
              // Keeps the menu open.
              event.preventDefault();
              void series.fetchNextPage();
            }}
          >
            More series…
          </MenuItem>
        )}
      </Filter>
    </div>
  );
}
