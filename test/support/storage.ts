import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { withClient } from './templates.js';

export const onPostgres = () => inject('database') === 'postgres';

export const scratchFolder = () => mkdtempSync(join(inject('scratch'), 'folder-'));

export const onServer = (sql) => withClient(inject('postgresUrl'), (query) => query(sql));

/**
 * A data folder and a database of this project's kind, as the settings that name them. Unless it is
 * `bare`, the database has its tables already, which saves each test the migrations.
 */
export async function newStorage({ bare = false } = {}) {
  const folder = scratchFolder();
  const env: Record<string, string> = { FLOW_STUDIO_DATA_DIR: folder };
  const name = `flow_studio_test_${randomBytes(6).toString('hex')}`;
  if (onPostgres()) {
    await onServer(`CREATE DATABASE ${name} TEMPLATE ${bare ? 'template0' : inject('template')}`);
    env.DATABASE_URL = Object.assign(new URL(inject('postgresUrl')), { pathname: name }).href;
  } else {
    cpSync(join(inject('scratch'), bare ? 'bare' : 'migrated'), join(folder, 'database'), {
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
