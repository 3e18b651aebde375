import type { Spending } from '@/lib/billing/reports/get-spending.contract';
import { DIMENSION_FILTERS, type Dimension } from '@/lib/billing/reports/report.contract';
import type { Filters } from '@/lib/client/paths';
import { DIMENSION_NAMES, formatDay, formatMonth, nameGroups } from '../reports/words';

/** Each colour has enough contrast on a card in both themes. */
const COLOURS = ['#6d65f2', '#0d9488', '#d97706', '#db4f94', '#2b93d9'];
const OTHERS_COLOUR = '#8a8a8a';

export type OverviewScope = { workspaceId?: string; from: string; to: string; timeZone: string };

export interface Layer {
  label: string;
  colour: string;
  netCredits: number;
  byPeriod: number[];
  /** The ledger filters that list the entries behind this figure. */
  filters: Filters;
}

export interface Period {
  index: number;
  label: string;
  tick: string;
  days: { from: string; to: string };
}

export interface SpendingView {
  title: string;
  periods: Period[];
  groups: Layer[];
  /** The largest groups, and the others as one. */
  layers: Layer[];
  total: Layer;
}

export function viewOf(
  spending: Spending,
  dimension: Dimension,
  scope: OverviewScope,
): SpendingView {
  const isByDay = spending.step === 'day';
  const filters = { ...scope, kind: 'spending' };
  const groups = nameGroups(dimension, spending.groups).map((group, rank) => ({
    ...group,
    colour: COLOURS[rank] ?? OTHERS_COLOUR,
    filters: { ...filters, [DIMENSION_FILTERS[dimension]]: group.id },
  }));
  const merge = (label: string, parts: Layer[]): Layer => ({
    label,
    colour: OTHERS_COLOUR,
    netCredits: parts.reduce((sum, part) => sum + part.netCredits, 0),
    byPeriod: spending.periods.map((_, index) =>
      parts.reduce((sum, part) => sum + (part.byPeriod[index] ?? 0), 0),
    ),
    filters,
  });
  const others = groups.slice(COLOURS.length);
  return {
    title: `Credits spent each ${spending.step}, by ${DIMENSION_NAMES[dimension].toLowerCase()}`,
    periods: spending.periods.map((days, index) => ({
      index,
      days,
      label: isByDay ? formatDay(days.from) : formatMonth(days.from),
      tick: formatDay(days.from, { month: 'short', [isByDay ? 'day' : 'year']: 'numeric' }),
    })),
    groups,
    layers:
      others.length > 1
        ? [...groups.slice(0, COLOURS.length), merge(`${others.length} others`, others)]
        : groups,
    total: merge('Total', groups),
  };
}
