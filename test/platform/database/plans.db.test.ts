import { afterAll, expect, test } from 'vitest';
import { startStudio } from '../../support/studio';

const { db, stop } = await startStudio({}, { dispatch: false });
afterAll(stop);

/** How often one statement, run ten times, was planned for its values and how often not. */
const plansOf = (label, options) =>
  db.$transaction(async (tx) => {
    const sql = `SELECT name AS ${label} FROM "User" WHERE id = $1`;
    for (let n = 0; n < 10; n++) await tx.$queryRawUnsafe(sql, `usr_${n}`);
    return tx.$queryRaw`
      SELECT custom_plans::int AS own, generic_plans::int AS kept
      FROM pg_prepared_statements WHERE statement = ${sql}`;
  }, options);

test('a statement keeps its plan, except in a snapshot', async () => {
  expect(await plansOf('usual', {})).toEqual([{ own: 5, kept: 5 }]);
  expect(await plansOf('report', { isolationLevel: 'RepeatableRead' })).toEqual([
    { own: 10, kept: 0 },
  ]);
});
