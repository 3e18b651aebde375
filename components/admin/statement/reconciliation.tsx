import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Statement } from '@/lib/billing/reports/statement.contract';
import { countOf, formatNumber } from '@/lib/client/format';
import type { Filters } from '@/lib/client/paths';
import { LedgerLink } from '../reports/ledger-link';
import { ReportSection } from '../reports/report-section';
import { formatSigned } from '../reports/words';

export function Reconciliation({
  statement,
  filters,
}: {
  statement: Statement;
  filters: Filters;
}): ReactNode {
  const { opening, closing, total } = statement;
  const linked = (label: string, kind: string): ReactNode => (
    <LedgerLink filters={{ ...filters, kind }}>{label}</LedgerLink>
  );
  return (
    <div className="grid gap-x-6 md:grid-cols-2 print:grid-cols-2">
      <Lines title="Balance, in credits">
        <Line isSum label="Opening balance" figure={formatNumber(opening.balance)} />
        <Line label={linked('Granted', 'grant')} figure={formatSigned(statement.granted)} />
        <Line label={linked('Revoked', 'revoke')} figure={formatSigned(-statement.revoked)} />
        <Line label={linked('Charged', 'capture')} figure={formatSigned(-statement.charged)} />
        <Line label={linked('Refunded', 'refund')} figure={formatSigned(statement.refunded)} />
        <Line isSum label="Closing balance" figure={formatNumber(closing.balance)} />
      </Lines>
      <Lines title="Holds and write-offs, in credits">
        <Line label="Held at opening" figure={formatNumber(opening.held)} />
        <Line label="Available at opening" figure={formatNumber(opening.balance - opening.held)} />
        <Line label="Held at closing" figure={formatNumber(closing.held)} />
        <Line label="Available at closing" figure={formatNumber(closing.balance - closing.held)} />
        <Line
          label={linked(
            `Written off, never charged (${countOf(total.writeOffs, 'job')})`,
            'write_off',
          )}
          figure={formatNumber(total.writeOffCredits)}
        />
      </Lines>
    </div>
  );
}

function Lines({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <ReportSection title={title}>
      <dl className="divide-y card print:rounded-none print:border-x-0">{children}</dl>
    </ReportSection>
  );
}

function Line({
  label,
  figure,
  isSum,
}: {
  label: ReactNode;
  figure: string;
  isSum?: boolean;
}): ReactNode {
  return (
    <div
      className={clsx(
        'flex justify-between gap-4 px-4 py-2.5 print:px-1.5 print:py-1',
        isSum && 'font-semibold',
      )}
    >
      <dt>{label}</dt>
      <dd className="whitespace-nowrap tabular-nums">{figure}</dd>
    </div>
  );
}
