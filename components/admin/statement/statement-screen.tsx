'use client';

import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { ScreenHeading } from '@/components/shell/screen';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import { monthSchema } from '@/lib/billing/reports/statement.contract';
import { call } from '@/lib/client/call';
import { useOperation } from '@/lib/client/use-operation';
import { ExportButton } from '../reports/export-button';
import { InBrowser } from '../reports/in-browser';
import { ReportFailure } from '../reports/report-failure';
import { useReportAddress } from '../reports/use-report-address';
import { WorkspaceFilter } from '../reports/workspace-filter';
import { MonthChoice, TimeZoneChoice } from './period-choices';
import { StatementSheet } from './statement-sheet';

export function StatementScreen(): ReactNode {
  return (
    <>
      <div className="print:hidden">
        <ScreenHeading
          title="Statement"
          lead="A month’s credits, and the dollars to set against each provider’s invoice."
        />
      </div>
      <InBrowser>
        <ChosenStatement />
      </InBrowser>
    </>
  );
}

function ChosenStatement(): ReactNode {
  const { chosen, timeZone, today } = useReportAddress();
  const month = monthSchema.safeParse(chosen.month).data ?? today.slice(0, 7);
  const input = { month, timeZone, workspaceId: chosen.workspaceId };
  const query = useOperation('get_statement', input);
  return (
    <>
      <div className="mb-5 flex flex-wrap items-center gap-2 print:hidden">
        <WorkspaceFilter />
        <MonthChoice month={month} />
        <TimeZoneChoice />
        <div className="flex gap-2 sm:ml-auto">
          <ExportButton read={() => call('get_statement_csv', input)} />
          <Button
            size="small"
            variant="primary"
            icon={Printer}
            disabled={!query.data}
            onClick={() => print()}
          >
            Print
          </Button>
        </div>
      </div>
      {query.isPending && <Skeleton block="h-160" />}
      {query.isLoadingError && <ReportFailure what="the statement" query={query} />}
      {query.data && <StatementSheet statement={query.data} workspaceId={input.workspaceId} />}
    </>
  );
}
