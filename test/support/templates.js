import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { migrate, shippedMigrations } from '@/lib/platform/database/migrate';

async function migrateThrough(script, query) {
  const rows = async (sql, values) => (await query(sql, values)).rows;
  await migrate({ script, rows }, await shippedMigrations());
}

/** Creating and migrating an embedded database takes seconds, and copying one does not. */
export async function makeEmbeddedTemplates(scratch) {
  await (await PGlite.create(join(scratch, 'bare'))).close();
  cpSync(join(scratch, 'bare'), join(scratch, 'migrated'), { recursive: true });
  const db = await PGlite.create(join(scratch, 'migrated'));
  await migrateThrough(
    (sql) => db.exec(sql),
    (sql, values) => db.query(sql, values),
  );
  await db.close();
}

export async function withClient(url, work) {
  const client = new pg.Client(url);
  await client.connect();
  return work((sql, values) => client.query(sql, values)).finally(() => client.end());
}

/** Returns the name of a migrated database on that server. */
export async function makeServerTemplate(url) {
  const name = `flow_studio_template_${randomBytes(6).toString('hex')}`;
  await withClient(url, (query) => query(`CREATE DATABASE ${name}`));
  const address = Object.assign(new URL(url), { pathname: name }).href;
  await withClient(address, (query) => migrateThrough(query, query));
  return name;
}
