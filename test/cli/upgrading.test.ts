import { existsSync, readdirSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { backup, withBackup } from '@/lib/cli/backup';
import { connectEmbedded, withEmbeddedSession } from '@/lib/platform/database/embedded';
import * as migrations from '@/lib/platform/database/migrate';
import { readSettings } from '@/lib/platform/settings';
import { unpackDataFolder } from '../release/data-folders';
import { scratchFolder } from '../support/storage';

const MIGRATIONS_OF_RELEASE = 20;

function releasedFolder() {
  const storage = unpackDataFolder('0e84d76');
  onTestFinished(storage.remove);
  return storage;
}

const appliedIn = async (folder) =>
  (await withEmbeddedSession(folder, migrations.appliedMigrations)).length;
const databasesIn = (folder) => readdirSync(folder).filter((name) => name.startsWith('database'));
const upgrade = async (folder) => (await connectEmbedded(folder)).close();

test("a backup leaves an earlier release's folder as that release can open it, and is its own too", async () => {
  const { folder, env } = releasedFolder();
  const file = join(scratchFolder(), 'before.backup');
  expect((await backup(readSettings(env), file)).complete).toBe(true);
  expect(await appliedIn(folder)).toBe(MIGRATIONS_OF_RELEASE);
  const { manifest } = await withBackup(file, undefined, async (read) => read);
  expect(manifest.migrations).toHaveLength(MIGRATIONS_OF_RELEASE);

  const FLOW_STUDIO_BACKUP_PASSPHRASE = 'a long enough passphrase';
  const sealing = readSettings({ ...env, FLOW_STUDIO_BACKUP_PASSPHRASE });
  expect((await backup(sealing, `${file}.2`)).complete).toBe(true);
  expect(databasesIn(folder)).toEqual(['database']);
});

test('an upgrade keeps the database as it was, also when it fails half way and is taken up again', async () => {
  const { folder } = releasedFolder();
  const broken = { name: '99990101000000_broken', sql: 'SELECT 1/0' };
  const shipped = await migrations.shippedMigrations();
  const spy = vi.spyOn(migrations, 'shippedMigrations').mockResolvedValue([...shipped, broken]);
  onTestFinished(() => spy.mockRestore());
  await expect(upgrade(folder)).rejects.toThrow(/division.*rename \S+database\.upgrading/);
  spy.mockResolvedValue([...shipped, { ...broken, sql: 'SELECT 1' }]);
  await upgrade(folder);
  expect(databasesIn(folder)).toEqual(['database', 'database.before-upgrade']);

  const [database, kept] = databasesIn(folder).map((name) => join(folder, name));
  rmSync(database, { recursive: true });
  renameSync(kept, database);
  expect(await appliedIn(folder)).toBe(MIGRATIONS_OF_RELEASE);

  await upgrade(folder);
  await upgrade(folder);
  expect(existsSync(kept)).toBe(true);
  const monthAgo = new Date(Date.now() - 31 * 24 * 3_600_000);
  utimesSync(kept, monthAgo, monthAgo);
  await upgrade(folder);
  expect(existsSync(kept)).toBe(false);
});
