import fs, { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Tinypool } from 'tinypool';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { connectEmbedded } from '@/lib/platform/database/embedded';
import { MAX_BYTES_READ_IN_PLACE } from '@/lib/platform/database/embedded-snapshot';
import { withSnapshot } from '@/lib/platform/database/snapshot';
import { newStorage } from '../../support/storage';

const ACCOUNTS = 2_000;
let storage, connection, db, copy;

beforeAll(async () => {
  storage = await newStorage();
  copy = join(storage.folder, 'database.snapshot');
  mkdirSync(copy);
  connection = await connectEmbedded(storage.folder);
  await connection.join(async () => {});
  ({ db } = connection);
});
afterAll(async () => {
  await connection.close();
  await storage.remove();
});

const isCopied = () => withSnapshot(db, async () => existsSync(copy));

test('a copy that a killed process left is removed, and a small database needs none', async () => {
  expect(await isCopied()).toBe(false);
});

test('a large database is read as of one moment, while it is being written to', async () => {
  await db.$executeRawUnsafe(`CREATE TABLE account AS SELECT id, 0 AS balance, repeat('x', ${Math.ceil(MAX_BYTES_READ_IN_PLACE / ACCOUNTS)}) AS filler
    FROM generate_series(0, ${ACCOUNTS - 1}) id`);
  await db.$executeRaw`CREATE TABLE payment (n int)`;
  await db.$executeRaw`CHECKPOINT`;
  let paid = 0;
  async function pay() {
    await db.$transaction([
      db.$executeRaw`UPDATE account SET balance = balance + 1 WHERE id = ${(paid * 131) % ACCOUNTS}`,
      db.$executeRaw`INSERT INTO payment VALUES (${paid})`,
    ]);
    paid++;
  }
  await pay();
  let isReading = true;
  const paying = (async () => {
    while (isReading) await pay();
  })();
  const TOTALS = `SELECT (SELECT sum(balance)::int FROM account) AS balances, (SELECT count(*)::int FROM payment) AS payments`;
  const paidBefore = paid;
  const [first, second] = await withSnapshot(db, async (snapshot) => {
    const [first] = await snapshot.rows(TOTALS);
    isReading = false;
    // On the database's own connection, these would never end.
    await paying;
    await pay();
    return [first, ...(await snapshot.rows(TOTALS))];
  });
  expect(first.payments).toBeGreaterThanOrEqual(paidBefore);
  expect(first.payments).toBeLessThan(paid);
  expect(first.balances).toBe(first.payments);
  expect(second).toEqual(first);
  expect(existsSync(copy)).toBe(false);
});

test('a failed query is reported, and leaves no copy', async () => {
  const reading = withSnapshot(db, (snapshot) => snapshot.rows('SELECT * FROM nothing'));
  await expect(reading).rejects.toThrow('"nothing" does not exist');
  expect(existsSync(copy)).toBe(false);
});

test('a copy that cannot be opened is removed, and the database itself is read', async () => {
  const { run } = Tinypool.prototype;
  const opening = vi.spyOn(Tinypool.prototype, 'run').mockImplementationOnce(function (...args) {
    rmSync(join(copy, 'pg_wal'), { recursive: true });
    return run.apply(this, args);
  });
  expect(await isCopied().finally(() => opening.mockRestore())).toBe(false);
});

test('a copy is not trusted if a checkpoint came while it was made', async () => {
  const reading = isCopied();
  await expect.poll(() => existsSync(copy), { interval: 1 }).toBe(true);
  await db.$executeRaw`CHECKPOINT`;
  expect(await reading).toBe(false);
});

test('with no room for a copy, the database itself is read', async () => {
  const full = vi.spyOn(fs, 'statfsSync').mockReturnValue({ blocks: 9, bavail: 1, bsize: 2 ** 20 });
  expect(await isCopied().finally(() => full.mockRestore())).toBe(false);
});

test('closing the database in the middle of a read leaves no copy', async () => {
  const { close } = connection;
  connection.close = async () => {};
  expect(await withSnapshot(db, () => close().then(() => existsSync(copy)))).toBe(false);
});
