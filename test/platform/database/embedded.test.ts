import fs from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { connectEmbedded } from '@/lib/platform/database/embedded';
import { scratchFolder } from '../../support/storage';

const FULL_DISK = { blocks: 1000, bavail: 0, bsize: 4096 };

let folder, connection, db;
let count = 0;

const addWorkspace = (client = db) =>
  client.workspace.create({ data: { id: `ws_${++count}`, name: 'Test' } });

beforeAll(async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  folder = scratchFolder();
  // What a first start that was killed leaves behind.
  fs.mkdirSync(`${folder}/database.new`);
  fs.writeFileSync(`${folder}/database.new/PG_VERSION`, 'half made');
  connection = await connectEmbedded(folder);
  ({ db } = connection);
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => connection.close());

test('every commit reaches fsync', async () => {
  const fsync = vi.spyOn(fs, 'fsyncSync');
  for (let n = 0; n < 20; n++) await addWorkspace();
  expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(20);
});

test('a second opening of the folder is refused', async () => {
  await expect(connectEmbedded(folder)).rejects.toThrow(
    /Another Flow Studio is using the data folder/,
  );
});

test('back-to-back queries leave room for timers', async () => {
  let fired = false;
  setTimeout(() => (fired = true), 1);
  for (let n = 0; n < 500 && !fired; n++) await db.workspace.count();
  expect(fired).toBe(true);
});

const lastCheckpoint = async () =>
  (await db.$queryRaw`SELECT checkpoint_lsn::text AS at FROM pg_control_checkpoint()`)[0].at;

/** A round of upkeep ends with a checkpoint. */
async function passAMinute() {
  const before = await lastCheckpoint();
  vi.advanceTimersByTime(60_000);
  await expect.poll(lastCheckpoint).not.toBe(before);
}

test('dead rows are vacuumed and a checkpoint is made, on a schedule', async () => {
  const state = async () =>
    (
      await db.$queryRaw`SELECT reltuples::int AS rows, (SELECT checkpoint_lsn::text FROM pg_control_checkpoint()) AS checkpoint
                         FROM pg_class WHERE relname = 'Workspace'`
    )[0];
  await addWorkspace();
  const before = await state();
  await passAMinute();
  const after = await state();
  expect(after.rows).toBe(await db.workspace.count());
  expect(after.checkpoint).not.toBe(before.checkpoint);
});

test('a large table is left alone until a tenth of it has changed', async () => {
  async function rowsCountedAfter(prefix, added) {
    await db.$executeRaw`INSERT INTO "ProviderLimit" SELECT ${prefix}::text || n, 1 FROM generate_series(1, ${added}::int) n`;
    await passAMinute();
    return (await db.$queryRaw`SELECT reltuples FROM pg_class WHERE relname = 'ProviderLimit'`)[0]
      .reltuples;
  }
  expect(await rowsCountedAfter('a', 100)).toBe(100);
  expect(await rowsCountedAfter('b', 6)).toBe(100);
  expect(await rowsCountedAfter('c', 6)).toBe(112);
});

test('the room of a large value that is rewritten is used again, however many small rows there are', async () => {
  await db.$executeRaw`CREATE TABLE document AS SELECT id, '' AS body FROM generate_series(1, 1000) id`;
  const bytesAfterAMinute = async () => {
    for (let n = 0; n < 5; n++)
      await db.$executeRaw`UPDATE document SET body = (SELECT string_agg(md5(random()::text), '') FROM generate_series(1, 6000)) WHERE id = 1`;
    await passAMinute();
    return (await db.$queryRaw`SELECT pg_table_size('document')::int AS bytes`)[0].bytes;
  };
  const sizes = [];
  for (let minute = 0; minute < 4; minute++) sizes.push(await bytesAfterAMinute());
  expect(sizes[3]).toBeLessThan(sizes[1] * 1.2);
});

test('a full disk gets no checkpoint, which would end the process, until it has room', async () => {
  await addWorkspace();
  const before = await lastCheckpoint();
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(fs, 'statfsSync').mockReturnValueOnce(FULL_DISK);
  vi.advanceTimersByTime(60_000);
  await expect.poll(() => logged.mock.calls.join()).toContain('is full');
  expect(await lastCheckpoint()).toBe(before);
  await passAMinute();
});

test('a first start without room for a database says so', async () => {
  vi.spyOn(fs, 'statfsSync').mockReturnValueOnce(FULL_DISK);
  await expect(connectEmbedded(scratchFolder())).rejects.toThrow(/needs 64 MB .+ free some space/);
});

test('a COMMIT that fails is reported, and the database goes on', async () => {
  await db.$executeRaw`CREATE TABLE late (n INT UNIQUE DEFERRABLE INITIALLY DEFERRED)`;
  await expect(
    db.$transaction((tx) => tx.$executeRaw`INSERT INTO late VALUES (1), (1)`),
  ).rejects.toThrow();
  expect(await db.$queryRaw`SELECT n FROM late`).toEqual([]);
});

test('a rollback takes no unrelated write with it', async () => {
  let unrelated;
  const failing = db.$transaction(async (tx) => {
    await addWorkspace(tx);
    unrelated = addWorkspace().then(({ id }) => id);
    await tx.workspace.count();
    throw new Error('Rolled back');
  });
  await expect(failing).rejects.toThrow('Rolled back');
  const id = await unrelated;
  expect(
    await db.workspace.findMany({ where: { id: { in: [id, `ws_${count - 1}`] } } }),
  ).toMatchObject([{ id }]);
});
