/** Days are written as 2026-12-31 and months as 2026-12, so that they sort as text. */

const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;
const DAY_MINUTES = DAY_MS / MINUTE_MS;

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function addMonths(month: string, months: number): string {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toISOString().slice(0, 7);
}

export function daysOfMonth(month: string): { from: string; to: string } {
  return { from: `${month}-01`, to: addDays(`${addMonths(month, 1)}-01`, -1) };
}

export interface Calendar {
  /** As 2026-12-31 23:59:59, which spreadsheets read as a time. */
  timeAt(moment: Date | number): string;
  dayAt(moment: Date | number): string;
  startOf(day: string): Date;
}

/** The database is only given moments, since it may know other zones, or read "CET" as a fixed offset. */
export function calendarIn(timeZone: string): Calendar {
  // Swedish writes dates and times as ISO 8601 does.
  const clock = new Intl.DateTimeFormat('sv', {
    timeZone,
    dateStyle: 'short',
    timeStyle: 'medium',
  });
  const dayAt: Calendar['dayAt'] = (moment) => clock.format(moment).slice(0, 10);
  return {
    timeAt: (moment) => clock.format(moment),
    dayAt,
    // Searches for the day's first minute, because some zones skip midnight when clocks change.
    startOf(day) {
      const midnight = Date.parse(day) / MINUTE_MS;
      let [before, within] = [midnight - DAY_MINUTES, midnight + DAY_MINUTES];
      // The zone's offset nearly always gives it at once, and a long report has hundreds to find.
      const offset =
        Date.parse(`${clock.format(Date.parse(day)).replace(' ', 'T')}Z`) / MINUTE_MS - midnight;
      const guess = midnight - Math.floor(offset);
      if (dayAt((guess - 1) * MINUTE_MS) < day) before = guess - 1;
      if (dayAt(guess * MINUTE_MS) >= day) within = guess;
      while (within - before > 1) {
        const middle = Math.floor((before + within) / 2);
        if (dayAt(middle * MINUTE_MS) < day) before = middle;
        else within = middle;
      }
      return new Date(within * MINUTE_MS);
    },
  };
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
