import clsx from 'clsx';
import type { ReactNode } from 'react';
import {
  BURN_DAYS,
  type Overview,
  type WorkspaceForecast,
} from '@/lib/billing/reports/get-overview.contract';
import { countOf, formatNumber, isolate } from '@/lib/client/format';
import { distinctWorkspaces } from '@/lib/client/namesakes';
import { formatAverage } from '../reports/words';

const FEW_DAYS = 7;

export function DaysLeft({ days }: { days: number | undefined }): ReactNode {
  if (days === undefined) return '–';
  return <span className={clsx(days < FEW_DAYS && 'text-warning')}>{formatNumber(days)}</span>;
}

/** Workspaces do not share credits, so the days left of their sum would mean nothing. */
function firstToRunOut(workspaces: WorkspaceForecast[]): WorkspaceForecast | undefined {
  return workspaces
    .filter(({ daysLeft }) => daysLeft !== undefined)
    .sort((a, b) => Number(a.daysLeft) - Number(b.daysLeft))[0];
}

export function Headlines({ overview }: { overview: Overview }): ReactNode {
  const { workspaces, total, keptPictures, creditsPerKeptPicture } = overview;
  const sum = (name: 'available' | 'held' | 'burnPerDay'): number =>
    workspaces.reduce((credits, workspace) => credits + workspace[name], 0);
  const first = firstToRunOut(distinctWorkspaces(workspaces));
  const headlines = [
    {
      label: 'Available now',
      value: formatNumber(sum('available')),
      note:
        sum('held') > 0 ? `${formatNumber(sum('held'))} more held for jobs` : 'None held for jobs',
    },
    {
      label: 'Burn rate',
      value: formatAverage(sum('burnPerDay')),
      note: `Credits a day, last ${BURN_DAYS} days`,
    },
    {
      label: 'Days left',
      value: <DaysLeft days={first?.daysLeft} />,
      note: first ? `Until ${isolate(first.name)} runs out` : 'Nothing spent lately',
    },
    {
      label: 'Spent in these dates',
      value: formatNumber(total.netCredits),
      note:
        total.refundedCredits > 0
          ? `After ${formatNumber(total.refundedCredits)} refunded`
          : 'No refunds',
    },
    {
      label: 'Credits per kept picture',
      value: creditsPerKeptPicture === undefined ? '–' : formatAverage(creditsPerKeptPicture),
      note: `${formatNumber(keptPictures)} kept of ${countOf(total.pictures, 'picture')}`,
    },
  ];
  return (
    <dl className="grid grid-cols-2 gap-3 xl:grid-cols-5">
      {headlines.map(({ label, value, note }) => (
        <div key={label} className="card p-4 max-xl:first:col-span-2">
          <dt className="text-[13px] text-muted">{label}</dt>
          <dd className="mt-1 text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
          <dd className="mt-1 line-clamp-2 text-[13px] text-muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
