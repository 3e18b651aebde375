import fc from 'fast-check';
import { expect, test } from 'vitest';
import { periodAround } from '@/lib/credits/periods';

test.each([
  ['day', '2028-02-29T23:59:59.999Z', '2028-02-29', '2028-03-01'],
  ['week', '2027-01-03T23:00:00Z', '2026-12-28', '2027-01-04'],
  ['week', '2027-01-04T00:00:00Z', '2027-01-04', '2027-01-11'],
  ['month', '2026-12-31T12:00:00-12:00', '2027-01-01', '2027-02-01'],
])('the %s around %s', (period, now, from, to) => {
  expect(periodAround(period, new Date(now))).toEqual({
    startsAt: new Date(from),
    endsAt: new Date(to),
  });
});

test('periods hold their moment, and follow each other without a gap', () => {
  const moments = fc.date({
    min: new Date('2020-01-01'),
    max: new Date('2120-01-01'),
    noInvalidDate: true,
  });
  fc.assert(
    fc.property(fc.constantFrom('day', 'week', 'month'), moments, (period, now) => {
      const { startsAt, endsAt } = periodAround(period, now);
      expect(startsAt <= now && now < endsAt).toBe(true);
      expect(periodAround(period, endsAt).startsAt).toEqual(endsAt);
      expect(periodAround(period, new Date(endsAt - 1)).startsAt).toEqual(startsAt);
    }),
    { seed: 4 },
  );
});
