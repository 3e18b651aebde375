import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Skeleton } from '@/components/ui/skeleton';
import { DIMENSIONS } from '@/lib/billing/reports/report.contract';
import { formatNumber } from '@/lib/client/format';
import { useOperation } from '@/lib/client/use-operation';
import { FigureTable, type Column } from '../reports/figure-table';
import { LedgerLink } from '../reports/ledger-link';
import { ReportFailure } from '../reports/report-failure';
import { ReportSection } from '../reports/report-section';
import { REPORT_POLLING, useReportAddress } from '../reports/use-report-address';
import { DIMENSION_NAMES } from '../reports/words';
import { SpendingChart } from './spending-chart';
import { SpendingRanking } from './spending-ranking';
import {
  viewOf,
  type Layer,
  type OverviewScope,
  type Period,
  type SpendingView,
} from './spending-view';

export function SpendingSection({ scope }: { scope: OverviewScope }): ReactNode {
  const { chosen, change } = useReportAddress();
  const groupBy = DIMENSIONS.find((one) => one === chosen.groupBy) ?? 'series';
  const query = useOperation('get_spending', { ...scope, groupBy }, REPORT_POLLING);
  const view = query.data && viewOf(query.data, groupBy, scope);
  return (
    <ReportSection
      title="Spending"
      description="Credits charged, less refunds. Choose a bar or a name to see its entries."
      tools={
        <div role="group" aria-label="Split by" className="flex flex-wrap gap-0.5">
          {DIMENSIONS.map((dimension) => (
            <Button
              key={dimension}
              size="small"
              variant={dimension === groupBy ? 'chosen' : 'ghost'}
              aria-pressed={dimension === groupBy}
              onClick={() => change({ groupBy: dimension })}
            >
              {DIMENSION_NAMES[dimension]}
            </Button>
          ))}
        </div>
      }
    >
      {query.isPending && <Skeleton block="h-88.5" />}
      {query.isLoadingError && <ReportFailure what="the spending" query={query} />}
      {view?.groups.length === 0 && (
        <EmptyState icon={ChartColumn} heading="h3" title="Nothing was spent in these dates">
          A job is charged when its result is delivered, and shows up here.
        </EmptyState>
      )}
      {view && view.groups.length > 0 && (
        <>
          <div className="grid grid-cols-1 card md:grid-cols-[minmax(0,1fr)_18rem]">
            <SpendingChart view={view} />
            <SpendingRanking view={view} />
          </div>
          <SpendingTable view={view} />
        </>
      )}
    </ReportSection>
  );
}

function columnOf({ label, byPeriod, filters }: Layer): Column<Period> {
  return {
    heading: label,
    cell({ index, days }) {
      const credits = byPeriod[index];
      if (!credits) return <span className="text-muted">0</span>;
      return <LedgerLink filters={{ ...filters, ...days }}>{formatNumber(credits)}</LedgerLink>;
    },
  };
}

function SpendingTable({ view }: { view: SpendingView }): ReactNode {
  return (
    <details className="mt-2">
      <summary className="w-fit cursor-pointer py-1.5 text-[13px] text-muted hover:text-ink">
        The chart as a table
      </summary>
      <FigureTable<Period>
        label={view.title}
        columns={[
          { heading: 'Date', cell: ({ label }) => label },
          ...[...view.layers, view.total].map(columnOf),
        ]}
        rows={view.periods}
      />
    </details>
  );
}
