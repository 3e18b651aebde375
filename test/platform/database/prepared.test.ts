import { PGlite } from '@electric-sql/pglite';
import { afterAll, expect, test } from 'vitest';
import { PreparedStatements, STATEMENTS_KEPT } from '@/lib/platform/database/prepared';

const pglite = await PGlite.create();
const prepared = new PreparedStatements(pglite);
const rowsOf = async (sql, ...values) => (await prepared.query(sql, values, {})).rows;
afterAll(() => pglite.closed || pglite.close());

test('answers as PGlite does, the first time and again', async () => {
  const sql = 'SELECT $1::text[] a, $2::jsonb b, $3::timestamptz c, $4::bytea d, $5::bool e';
  for (const values of [
    [['"é"', null], { n: 1 }, new Date(1e12), Uint8Array.of(0, 255), false],
    [[], null, undefined, null, true],
  ])
    expect(await prepared.query(sql, values, {})).toEqual(await pglite.query(sql, values));
});

test('goes on after a statement that cannot be prepared, or that fails', async () => {
  await expect(rowsOf('SELECT n FROM later')).rejects.toMatchObject({ code: '42P01' });
  await rowsOf('CREATE TABLE later (n int PRIMARY KEY)');
  const insert = (n) => rowsOf('INSERT INTO later VALUES ($1)', n);
  await insert(1);
  await expect(insert(1)).rejects.toMatchObject({ code: '23505' });
  await insert(2);
  expect(await rowsOf('SELECT n FROM later')).toEqual([{ n: 1 }, { n: 2 }]);
});

test('keeps only the statements that were used last', async () => {
  for (let n = 0; n < 2 * STATEMENTS_KEPT; n++) {
    expect(await rowsOf(`SELECT ${n} AS n`)).toEqual([{ n }]);
    await rowsOf('SELECT true');
  }
  const { rows } = await pglite.query('SELECT * FROM pg_prepared_statements');
  expect(rows).toHaveLength(STATEMENTS_KEPT);
  expect(rows.find(({ statement }) => statement === 'SELECT true').generic_plans).toBe(200);
});

test('refuses a closed database', async () => {
  await pglite.close();
  await expect(rowsOf('SELECT true')).rejects.toThrow('closed');
});
