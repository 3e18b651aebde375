import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { migrate } from '@/lib/platform/database/migrate';

const database = new PGlite();
const session = {
  script: (sql) => database.exec(sql),
  rows: async (sql, values?) => (await database.query(sql, values)).rows,
};
const FIRST = {
  name: '1_first',
  sql: 'CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES (1);',
};

beforeEach(async () => {
  await database.exec('DROP TABLE IF EXISTS notes, _prisma_migrations');
  await migrate(session, [FIRST]);
});
afterAll(() => database.close());

test('each migration is applied once', async () => {
  await migrate(session, [FIRST, { name: '2_second', sql: 'INSERT INTO notes VALUES (2)' }]);
  expect(await session.rows('SELECT text FROM notes')).toEqual([{ text: '1' }, { text: '2' }]);
});

test('a migration that fails half-way leaves nothing behind', async () => {
  await expect(
    migrate(session, [FIRST, { name: '2_broken', sql: 'DELETE FROM notes; SELECT 1/0' }]),
  ).rejects.toThrow(/division/);
  expect(await session.rows('SELECT FROM notes, _prisma_migrations')).toHaveLength(1);
});

test('data from a newer release, and an edited migration, are refused', async () => {
  await expect(migrate(session, [])).rejects.toThrow(/newer release/);
  await expect(migrate(session, [{ ...FIRST, sql: 'SELECT 1' }])).rejects.toThrow(/was edited/);
});
