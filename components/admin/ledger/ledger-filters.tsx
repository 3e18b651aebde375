import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, LinkButton } from '@/components/ui/button';
import { Filter } from '@/components/ui/filter';
import {
  KIND_NAMES,
  ledgerFilterSchema,
  type LedgerFilter,
} from '@/lib/billing/reports/ledger.contract';
import { DIMENSION_FILTERS, JOB_DIMENSIONS } from '@/lib/billing/reports/report.contract';
import { paths } from '@/lib/client/paths';
import { useOperation } from '@/lib/client/use-operation';
import { DateRange } from '../reports/date-range';
import { useReportAddress } from '../reports/use-report-address';
import { DIMENSION_NAMES, nameGroups } from '../reports/words';
import { WorkspaceFilter } from '../reports/workspace-filter';

const NAMES = ledgerFilterSchema.keyof().exclude(['timeZone']).options;

/** Reads the filter from the address. The server reports any invalid value. */
export function useLedgerFilter(): { filter: LedgerFilter; isFiltered: boolean } {
  const { chosen, timeZone } = useReportAddress();
  const given = NAMES.filter((name) => chosen[name]).map((name) => [name, chosen[name]]);
  return { filter: { ...Object.fromEntries(given), timeZone }, isFiltered: given.length > 0 };
}

const KINDS = [
  { value: 'spending', label: 'Charges and refunds' },
  ...Object.entries(KIND_NAMES).map(([value, name]) => ({ value, label: `${name}s` })),
  { value: 'write_off', label: 'Write-offs' },
];

export function LedgerFilters(): ReactNode {
  const { change } = useReportAddress();
  const { filter, isFiltered } = useLedgerFilter();
  const { data } = useOperation('list_ledger_filters', { workspaceId: filter.workspaceId });
  return (
    <div className="mb-5 flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <WorkspaceFilter />
        <DateRange from={filter.from} to={filter.to} all="Any date" />
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <Filter
          name="Kind"
          all="Any kind"
          choices={KINDS}
          value={filter.kind}
          onChange={(kind) => change({ kind })}
        />
        {JOB_DIMENSIONS.map((dimension) => {
          const name = DIMENSION_NAMES[dimension];
          const groups = data?.choices.filter((choice) => choice.dimension === dimension) ?? [];
          return (
            <Filter
              key={dimension}
              name={name}
              all={`Any ${name.toLowerCase()}`}
              choices={nameGroups(dimension, groups).map(({ id, label }) => ({ value: id, label }))}
              value={filter[DIMENSION_FILTERS[dimension]]}
              onChange={(id) => change({ [DIMENSION_FILTERS[dimension]]: id })}
            />
          );
        })}
        {filter.job_id && (
          <Button size="small" onClick={() => change({ job_id: '' })}>
            <span className="sr-only">Clear the filter: </span>One job
            <X className="text-muted" />
          </Button>
        )}
        {isFiltered && (
          <LinkButton size="small" variant="ghost" href={paths.ledger()}>
            Clear all
          </LinkButton>
        )}
      </div>
    </div>
  );
}
