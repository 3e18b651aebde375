import { ReceiptText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import type { Movements } from '@/lib/billing/reports/ledger.contract';
import { call } from '@/lib/client/call';
import { formatNumber } from '@/lib/client/format';
import { usePages } from '@/lib/client/use-operation';
import { ExportButton } from '../reports/export-button';
import { ReportFailure } from '../reports/report-failure';
import { REPORT_POLLING } from '../reports/use-report-address';
import { useLedgerFilter } from './ledger-filters';
import { LedgerRow } from './ledger-row';
import { RefundDialog, type RefundableJob } from './refund-dialog';

function summaryOf(count: number, { grant, revoke, capture, refund }: Movements): string {
  const sums = Object.entries({
    granted: grant,
    revoked: revoke,
    charged: capture,
    refunded: refund,
  })
    .filter(([, credits]) => credits > 0)
    .map(([verb, credits]) => `${formatNumber(credits)} ${verb}`);
  const net = capture > 0 && refund > 0 ? [`${formatNumber(capture - refund)} spent`] : [];
  return [`${formatNumber(count)} ${count === 1 ? 'entry' : 'entries'}`, ...sums, ...net].join(
    ' · ',
  );
}

export function LedgerList(): ReactNode {
  const { filter, isFiltered } = useLedgerFilter();
  const pages = usePages('list_transfers', filter, REPORT_POLLING);
  const [refunding, setRefunding] = useState<RefundableJob>();
  const [first] = pages.data?.pages ?? [];
  if (pages.isPending)
    return <Skeleton className="mt-16 flex flex-col gap-px" block="h-16" count={8} />;
  if (!first) return <ReportFailure what="the ledger" query={pages} />;
  if (first.count === 0) {
    return (
      <EmptyState icon={ReceiptText} title={isFiltered ? 'No entry matches' : 'No entries yet'}>
        {isFiltered ? 'Try other dates, or fewer filters.' : 'Grant a workspace credits to begin.'}
      </EmptyState>
    );
  }
  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-2">
        <p role="status" className="mr-auto font-medium tabular-nums">
          {summaryOf(first.count, first.totals)}
        </p>
        <p className="text-[13px] text-muted">Time zone: {filter.timeZone}</p>
        <ExportButton read={() => call('get_ledger_csv', filter)} />
      </div>
      <ul aria-label="Ledger" className="divide-y card">
        {pages.data?.pages
          .flatMap((page) => page.transfers)
          .map((transfer) => (
            <LedgerRow
              key={transfer.number}
              transfer={transfer}
              timeZone={filter.timeZone}
              onRefund={setRefunding}
            />
          ))}
      </ul>
      <ShowMore pages={pages} />
      {refunding && <RefundDialog job={refunding} onClose={() => setRefunding(undefined)} />}
    </>
  );
}
