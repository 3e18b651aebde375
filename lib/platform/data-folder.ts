import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, StartupError, systemCode } from '@/lib/rules/errors';

export function databaseFolder(dataFolder: string): string {
  return join(dataFolder, 'database');
}

/** By a file in it, since a folder that was emptied would be filled with a new database. */
export function hasEmbeddedDatabase(dataFolder: string): boolean {
  return existsSync(join(databaseFolder(dataFolder), 'PG_VERSION'));
}

/** It is made when the embedded database is first opened, and stays. */
export function lockFile(dataFolder: string): string {
  return join(dataFolder, 'lock');
}

export async function prepareDataFolder(folder: string): Promise<void> {
  const probe = join(folder, `.probe-${randomUUID()}`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(probe, 'writable');
    await rm(probe);
  } catch (error) {
    throw new StartupError(
      `The data folder ${folder} cannot be written to (${systemCode(error) ?? messageOf(error)}): mend that, or choose another with --data-dir.`,
    );
  }
}
