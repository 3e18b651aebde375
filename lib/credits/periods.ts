import type { Period } from './budget.contract';

/** The UTC period that a moment falls in. A total has one, which never ends. */
export function periodAround(period: Period, now: Date): { startsAt: Date; endsAt?: Date } {
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const date = (inMonth: number, onDay: number): Date => new Date(Date.UTC(year, inMonth, onDay));
  const monday = day - ((now.getUTCDay() + 6) % 7);
  switch (period) {
    case 'day':
      return { startsAt: date(month, day), endsAt: date(month, day + 1) };
    case 'week':
      return { startsAt: date(month, monday), endsAt: date(month, monday + 7) };
    case 'month':
      return { startsAt: date(month, 1), endsAt: date(month + 1, 1) };
    case 'total':
      return { startsAt: new Date(0) };
  }
}
