import type { ReactNode } from 'react';
import {
  DIMENSION_FILTERS,
  type Dimension,
  type Figures,
  type Totals,
} from '@/lib/billing/reports/report.contract';
import { formatDollars, formatNumber } from '@/lib/client/format';
import type { Filters } from '@/lib/client/paths';
import { FigureTable, type Column } from '../reports/figure-table';
import { LedgerLink } from '../reports/ledger-link';
import { ReportSection } from '../reports/report-section';
import { DIMENSION_NAMES, nameGroups } from '../reports/words';

const PICTURES: Column<Totals> = { heading: 'Pictures', cell: (row) => formatNumber(row.pictures) };
const JOBS: Column<Totals> = {
  heading: 'Paid jobs',
  cell: (row) => formatNumber(row.chargedJobs),
};

const FIGURE_COLUMNS: Column<Totals>[] = [
  { heading: 'Charged', cell: (row) => formatNumber(row.chargedCredits) },
  { heading: 'Refunded', cell: (row) => formatNumber(row.refundedCredits) },
  { heading: 'Net credits', cell: (row) => formatNumber(row.netCredits) },
  { heading: 'Written off', cell: (row) => formatNumber(row.writeOffCredits) },
  { heading: 'Reported cost', cell: (row) => formatDollars(row.reportedUsd) },
  { heading: 'Estimated cost', cell: (row) => formatDollars(row.estimatedUsd) },
  { heading: 'Total cost', cell: (row) => formatDollars(row.reportedUsd + row.estimatedUsd) },
  { heading: 'Of it, failed jobs', cell: (row) => formatDollars(row.unchargedUsd) },
];

interface BreakdownProps {
  dimension: Dimension;
  rows: Totals[];
  total: Figures;
  filters: Filters;
}

export function Breakdown({ dimension, rows, total, filters }: BreakdownProps): ReactNode {
  const heading = DIMENSION_NAMES[dimension];
  const title = `By ${heading.toLowerCase()}`;
  const count = total.chargedJobs === total.pictures ? PICTURES : JOBS;
  const name = ({ id, label }: Totals): ReactNode => (
    <LedgerLink
      filters={{ ...filters, kind: 'spending', ...(id && { [DIMENSION_FILTERS[dimension]]: id }) }}
    >
      {label}
    </LedgerLink>
  );
  return (
    <ReportSection title={title}>
      <FigureTable
        label={title}
        columns={[{ heading, cell: name }, count, ...FIGURE_COLUMNS]}
        rows={nameGroups(dimension, rows)}
        total={{ ...total, id: '', label: 'Total' }}
      />
    </ReportSection>
  );
}
