import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { inject } from 'vitest';

export const onPostgres = () => inject('database') === 'postgres';

export const scratchFolder = () => mkdtempSync(join(inject('scratch'), 'folder-'));

export async function onServer(sql) {
  const client = new pg.Client(inject('postgresUrl'));
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** An empty data folder and database of this project's kind, as the settings that name them. */
export async function newStorage() {
  const folder = scratchFolder();
  const env: Record<string, string> = { FLOW_STUDIO_DATA_DIR: folder };
  const name = `flow_studio_test_${randomBytes(6).toString('hex')}`;
  if (onPostgres()) {
    await onServer(`CREATE DATABASE ${name}`);
    env.DATABASE_URL = Object.assign(new URL(inject('postgresUrl')), { pathname: name }).href;
  } else {
    cpSync(join(inject('scratch'), 'empty-database'), join(folder, 'database'), {
      recursive: true,
    });
  }
  return {
    folder,
    env,
    async remove() {
      if (env.DATABASE_URL) await onServer(`DROP DATABASE ${name} WITH (FORCE)`);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
