import { defineOperation } from '@/lib/platform/define-operation';
import { invalidField } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { addDays, calendarIn, DAY_MS, daysOfMonth } from './calendar.contract';
import { groupIdOf, groupOf, IS_SPENDING, NET_CREDITS, TRANSFERS_IN_TIME } from './dimensions';
import { getSpendingContract, type Spending } from './get-spending.contract';
import type { Group } from './report.contract';
import { readScope, transfersWithin } from './scope';

const MOST_DAYS_BY_DAY = 92;
const MOST_YEARS = 10;

function divide(first: string, last: string): Pick<Spending, 'step' | 'periods'> {
  const days = (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;
  if (days > MOST_YEARS * 366) throw invalidField('from', `Choose at most ${MOST_YEARS} years`);
  const step = days > MOST_DAYS_BY_DAY ? 'month' : 'day';
  const periods = [];
  for (let from = first; from <= last;) {
    const end = step === 'day' ? from : daysOfMonth(from.slice(0, 7)).to;
    periods.push({ from, to: end < last ? end : last });
    from = addDays(end, 1);
  }
  return { step, periods };
}

export const getSpending = defineOperation(
  getSpendingContract,
  async ({ db }: Platform, { caller }, input) => {
    const scope = await readScope(db, caller, input);
    const { step, periods } = divide(input.from, input.to);
    const { startOf } = calendarIn(input.timeZone);
    const starts = periods.map(({ from }) => startOf(from).toISOString());
    const rows = await db.$queryRaw<
      { group: Group; netCredits: number; byPeriod: Record<number, number> }[]
    >`
      SELECT ${groupOf(input.groupBy)} AS "group", sum(credits) AS "netCredits", jsonb_object_agg(period, credits) AS "byPeriod"
      FROM (
        SELECT ${groupIdOf(input.groupBy)} AS id, ${NET_CREDITS} AS credits,
          width_bucket(t."createdAt", (SELECT ${starts}::text[]::timestamptz[])) - 1 AS period
        FROM ${TRANSFERS_IN_TIME} WHERE ${IS_SPENDING} AND ${transfersWithin(scope)} GROUP BY 1, 3
      ) AS grouped GROUP BY grouped.id ORDER BY 2 DESC, grouped.id`;
    const groups = rows.map(({ group, netCredits, byPeriod }) => ({
      ...group,
      netCredits,
      byPeriod: periods.map((_, index) => byPeriod[index] ?? 0),
    }));
    const netCredits = groups.reduce((sum, group) => sum + group.netCredits, 0);
    return { step, periods, groups, netCredits };
  },
);
