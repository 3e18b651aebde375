import { isDeepStrictEqual } from 'node:util';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { addDays, calendarIn, DAY_MS, daysOfMonth, type Calendar } from '@/lib/rules/calendar';
import { invalidField } from '@/lib/rules/errors';
import { Prisma } from '@/prisma/client/client';
import {
  allOf,
  groupIdOf,
  groupOf,
  IS_SPENDING,
  withAccountsMerged,
  NET_CREDITS,
  totalsColumn,
  TRANSFERS_IN_TIME,
} from './dimensions';
import { getSpendingContract, type Spending } from './get-spending.contract';
import type { Group } from './report.contract';
import { readScope } from './scope';

const MOST_DAYS_BY_DAY = 92;
const MOST_YEARS = 10;

function splitIntoPeriods(first: string, last: string): Pick<Spending, 'step' | 'periods'> {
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

/** A time range whose spending is added to a period's, or with a `sign` of -1 taken off it. */
interface Stretch {
  period: number;
  from: Date;
  to: Date;
  sign: number;
  /** A whole UTC month, whose sums are in MonthlySpend. */
  isMonth: boolean;
}

/** A month in the viewer's zone is the UTC month, with the hours at its two ends added or taken off. */
function stretchesOf(periods: Spending['periods'], { startOf }: Calendar): Stretch[] {
  return periods.flatMap((days, period) => {
    const between = (from: Date, to: Date): Stretch =>
      from <= to
        ? { period, from, to, sign: 1, isMonth: false }
        : { period, from: to, to: from, sign: -1, isMonth: false };
    const [start, end] = [startOf(days.from), startOf(addDays(days.to, 1))];
    if (!isDeepStrictEqual(days, daysOfMonth(days.from.slice(0, 7)))) return between(start, end);
    const [from, to] = [new Date(days.from), new Date(addDays(days.to, 1))];
    return [between(start, from), { ...between(from, to), isMonth: true }, between(to, end)];
  });
}

export const getSpending = defineOperation(
  getSpendingContract,
  async ({ db }: Platform, { caller }, input) => {
    const { groupBy } = input;
    const { workspaceId } = await readScope(db, caller, input);
    const { step, periods } = splitIntoPeriods(input.from, input.to);
    const stretches = JSON.stringify(stretchesOf(periods, calendarIn(input.timeZone)));
    const inWorkspace = allOf([workspaceId && Prisma.sql`t."workspaceId" = ${workspaceId}`]);
    const column = totalsColumn(groupBy);
    const rows = await db.$queryRaw<
      { group: Group; netCredits: number; byPeriod: Record<number, number> }[]
    >`
      WITH stretch AS (
        SELECT * FROM jsonb_to_recordset(${stretches}::text::jsonb)
          AS (period int, "from" timestamptz, "to" timestamptz, sign int, "isMonth" boolean)
      ), part AS (
        SELECT period, ${Prisma.raw(withAccountsMerged(groupBy, column))} AS id, t.credits::float8, t.entries
        FROM stretch JOIN "MonthlySpend" t ON t.month = stretch."from" WHERE "isMonth" AND ${inWorkspace}
        UNION ALL
        SELECT period, id, sign * credits, sign * entries FROM stretch, LATERAL (
          SELECT ${groupIdOf(groupBy)} AS id, ${NET_CREDITS} AS credits, count(*) AS entries FROM ${TRANSFERS_IN_TIME}
          WHERE ${IS_SPENDING} AND ${inWorkspace} AND t."createdAt" >= stretch."from" AND t."createdAt" < stretch."to" GROUP BY 1
        ) AS summed WHERE NOT "isMonth"
      )
      SELECT ${groupOf(groupBy)} AS "group", sum(credits) AS "netCredits", jsonb_object_agg(period, credits) AS "byPeriod"
      FROM (SELECT id, period, sum(credits) AS credits FROM part GROUP BY 1, 2 HAVING sum(entries) > 0) AS grouped
      GROUP BY grouped.id ORDER BY 2 DESC, grouped.id`;
    const groups = rows.map(({ group, netCredits, byPeriod }) => ({
      ...group,
      netCredits,
      byPeriod: periods.map((_, index) => byPeriod[index] ?? 0),
    }));
    const netCredits = groups.reduce((sum, group) => sum + group.netCredits, 0);
    return { step, periods, groups, netCredits };
  },
);
