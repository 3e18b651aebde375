import { expect, test } from 'vitest';
import { calendarIn, daysOfMonth } from '@/lib/rules/calendar';

test.each([
  ['Pacific/Kiritimati', '2025-01-01', '2024-12-31T10:00:00.000Z'],
  ['Asia/Kathmandu', '2025-01-01', '2024-12-31T18:15:00.000Z'],
  // Midnight is skipped in the first of these, and comes twice in the second.
  ['America/Santiago', '2024-09-08', '2024-09-08T04:00:00.000Z'],
  ['America/Havana', '2024-11-03', '2024-11-03T04:00:00.000Z'],
])('in %s, %s begins at %s', (timeZone, day, moment) => {
  expect(calendarIn(timeZone).startOf(day).toISOString()).toBe(moment);
});

test.each(['2024-02-29', '2025-02-28', '2025-12-31'])('%s is the last of its month', (day) => {
  expect(daysOfMonth(day.slice(0, 7)).to).toBe(day);
});
