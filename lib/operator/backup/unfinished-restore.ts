import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FileStore } from '@/lib/assets/file-store';
import type { SqlSession } from '@/lib/platform/database/connection';
import { sha256 } from '@/lib/platform/ids';
import type { Manifest } from './backup-file';

/**
 * This table exists from before a restore's first change until its last commit. It is what allows
 * a second restore to replace the rows of the first.
 */
export const UNSETTLED = '_unsettled_restore';

/** A restore into a new place has no database to mark at first, and marks the data folder. */
export function restoreMarkPath(dataFolder: string): string {
  return join(dataFolder, 'restore-unfinished');
}

export function isFolderMarked(dataFolder: string): boolean {
  return existsSync(restoreMarkPath(dataFolder));
}

export interface UnfinishedRestore {
  usesStore(fileStore: FileStore): boolean;
  isOf(manifest: Manifest): boolean;
}

export async function findUnfinishedRestore(
  session: SqlSession,
): Promise<UnfinishedRestore | undefined> {
  const [mark] = await session.rows<{ note: string }>(
    `SELECT coalesce(obj_description(oid, 'pg_class'), '') AS note FROM pg_class WHERE oid = to_regclass('${UNSETTLED}')`,
  );
  return (
    mark && {
      usesStore: ({ place }) => mark.note.includes(sha256(place)),
      isOf: ({ takenAt }) => mark.note.includes(sha256(takenAt)),
    }
  );
}

/** Unlogged, so that no backup takes it. A crash empties such a table, so the facts are its comment. */
export async function markDatabase(
  session: SqlSession,
  { place }: FileStore,
  { takenAt }: Manifest,
): Promise<void> {
  await session.script(`
    CREATE UNLOGGED TABLE IF NOT EXISTS ${UNSETTLED} ();
    COMMENT ON TABLE ${UNSETTLED} IS '${sha256(place)} ${sha256(takenAt)}'`);
}
