import { randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { StartupError } from '@/lib/rules/errors';
import { sha256 } from '../ids';
import { PACKAGE_ROOT } from '../package-root';
import { ADVISORY_LOCKS, type SqlSession } from './connection';

export interface Migration {
  name: string;
  sql: string;
}

/** Prisma's own table, so that `prisma migrate` and this runner accept each other's records. */
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;

export const APPLIED_MIGRATIONS = `SELECT migration_name AS name, checksum FROM _prisma_migrations
  WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`;

export async function shippedMigrations(): Promise<Migration[]> {
  const folder = join(PACKAGE_ROOT, 'prisma', 'migrations');
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      const sql = await readFile(join(folder, name, 'migration.sql'), 'utf8');
      // Git on Windows may check the files out with other line ends.
      return { name, sql: sql.replaceAll('\r\n', '\n') };
    }),
  );
}

export async function hasTable(session: SqlSession, name: string): Promise<boolean> {
  const sql = 'SELECT 1 WHERE to_regclass(quote_ident($1)) IS NOT NULL';
  return (await session.rows(sql, [name])).length > 0;
}

type AppliedMigration = { name: string; checksum: string };

export async function appliedMigrations(session: SqlSession): Promise<AppliedMigration[]> {
  return (await hasTable(session, '_prisma_migrations')) ? session.rows(APPLIED_MIGRATIONS) : [];
}

/** Changes nothing. It refuses a database that these migrations did not make. */
export async function pendingMigrations(
  session: SqlSession,
  migrations: Migration[],
): Promise<Migration[]> {
  const applied = await appliedMigrations(session);
  for (const record of applied) checkRecord(record, migrations);
  return migrations.filter(({ name }) => !applied.some((one) => one.name === name));
}

/** Applies what is missing, each migration in one transaction with its record. */
export async function migrate(session: SqlSession, migrations: Migration[]): Promise<void> {
  await session.script(`SELECT pg_advisory_lock(${ADVISORY_LOCKS.migrations})`);
  try {
    await session.script(CREATE_HISTORY);
    for (const migration of await pendingMigrations(session, migrations))
      await apply(session, migration);
  } finally {
    await session.script(`SELECT pg_advisory_unlock(${ADVISORY_LOCKS.migrations})`);
  }
}

function checkRecord(record: AppliedMigration, migrations: Migration[]): void {
  const migration = migrations.find(({ name }) => name === record.name);
  if (!migration) {
    throw new StartupError(
      `This data was written by a newer release of Flow Studio (it has the migration ${record.name}): upgrade to that release.`,
    );
  }
  if (sha256(migration.sql) !== record.checksum) {
    throw new StartupError(
      `The migration ${record.name} was edited after it was applied: restore the file from the release.`,
    );
  }
}

async function apply(session: SqlSession, { name, sql }: Migration): Promise<void> {
  await session.script('BEGIN');
  try {
    await session.script(sql);
    await session.rows(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), sha256(sql), name],
    );
    await session.script('COMMIT');
  } catch (error) {
    await session.script('ROLLBACK');
    throw error;
  }
}
