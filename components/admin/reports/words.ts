import type { Dimension, Group } from '@/lib/billing/reports/report.contract';
import { formatNumber } from '@/lib/client/format';
import { tellApart } from '@/lib/rules/names';
import { accountLabel, accountNameOf } from '@/lib/rules/providers';

export const DIMENSION_NAMES: Record<Dimension, string> = {
  workspace: 'Workspace',
  member: 'Member',
  key: 'Agent key',
  series: 'Series',
  model: 'Model',
  provider: 'Provider',
  jobKind: 'Job kind',
};

/** Tells groups of the same name apart: by their detail, or by a suffix where that is equal too. */
export function nameGroups<Row extends Group>(dimension: Dimension, rows: Row[]): Row[] {
  const labelOf = ({ id, label }: Row): string =>
    dimension === 'provider' && label === id ? accountLabel(accountNameOf(id)) : label;
  const details = new Map<string, Set<string | undefined>>();
  for (const { label, detail } of rows)
    details.set(label, (details.get(label) ?? new Set<string | undefined>()).add(detail));
  const isToldByDetail = ({ label, detail }: Row): boolean =>
    Boolean(detail) && details.get(label)?.size !== 1;
  const named = rows.map((row) => ({
    ...row,
    label: isToldByDetail(row) ? `${row.label} (${row.detail})` : labelOf(row),
  }));
  return tellApart(named, 'label', ({ id }) => id);
}

export function formatDay(
  day: string,
  parts: Intl.DateTimeFormatOptions = { dateStyle: 'medium' },
): string {
  return new Date(day).toLocaleDateString('en', { ...parts, timeZone: 'UTC' });
}

export function formatMonth(month: string): string {
  return formatDay(month, { month: 'long', year: 'numeric' });
}

export function formatTime(time: string, timeZone: string): string {
  return new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short', timeZone });
}

export function formatSigned(credits: number): string {
  if (credits === 0) return '0';
  return `${credits > 0 ? '+' : '−'}${formatNumber(Math.abs(credits))}`;
}

export function formatAverage(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 1 });
}

export function formatShare(part: number, whole: number): string {
  if (whole === 0) return '–';
  return (part / whole).toLocaleString('en', { style: 'percent', maximumFractionDigits: 1 });
}
