import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { STATEMENT_NOTES, type Statement } from '@/lib/billing/reports/statement.contract';
import { useWorkspaceName } from '@/lib/client/namesakes';
import { daysOfMonth } from '@/lib/rules/calendar';
import { ReportSection } from '../reports/report-section';
import { formatDay, formatMonth, formatTime } from '../reports/words';
import { Breakdown } from './breakdown';
import { Reconciliation } from './reconciliation';

interface StatementSheetProps {
  statement: Statement;
  workspaceId: string | undefined;
}

export function StatementSheet({ statement, workspaceId }: StatementSheetProps): ReactNode {
  const { month, timeZone, preparedAt, endsAt, total } = statement;
  const { from, to } = daysOfMonth(month);
  const filters = { workspaceId, from, to, timeZone };
  const breakdowns = statement.breakdowns.filter(({ rows }) => rows.length > 0);
  const workspace = useWorkspaceName(workspaceId, statement.workspaceName ?? 'All workspaces');
  const facts = {
    Workspace: workspace,
    Period: `${formatDay(from)} to ${formatDay(to)}`,
    'Time zone': timeZone,
    Prepared: formatTime(preparedAt, timeZone),
  };
  return (
    <article className="border-t pt-7 print:border-0 print:pt-0 print:text-xs">
      <p className="text-[13px] text-muted">Flow Studio credits statement</p>
      <h2 className="flex flex-wrap items-center gap-x-3 text-xl font-semibold">
        {formatMonth(month)}{' '}
        {preparedAt < endsAt && <Badge tone="warning">So far: the month is not over</Badge>}
      </h2>
      <dl className="mt-4 flex flex-wrap gap-x-10 gap-y-3">
        {Object.entries(facts).map(([name, fact]) => (
          <div key={name}>
            <dt className="text-[13px] text-muted print:text-xs">{name}</dt>
            <dd className="font-medium">
              <bdi>{fact}</bdi>
            </dd>
          </div>
        ))}
      </dl>
      <Reconciliation statement={statement} filters={filters} />
      {breakdowns.length === 0 && (
        <p className="mt-9 text-muted">Nothing was bought or refunded in this month.</p>
      )}
      {breakdowns.map((breakdown) => (
        <Breakdown key={breakdown.dimension} {...breakdown} total={total} filters={filters} />
      ))}
      <ReportSection title="Notes">
        <ul className="flex max-w-3xl list-disc flex-col gap-1 pl-4 text-[13px] leading-5 text-muted print:text-[11px] print:leading-4">
          {STATEMENT_NOTES.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      </ReportSection>
    </article>
  );
}
