import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/client/format';
import { FigureTable, type Column } from '../reports/figure-table';
import { LedgerLink } from '../reports/ledger-link';
import type { Layer, Period, SpendingView } from './spending-view';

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

export function SpendingTable({ view }: { view: SpendingView }): ReactNode {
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
