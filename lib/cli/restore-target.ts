import { existsSync } from 'node:fs';
import { readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import type { FileStore } from '@/lib/assets/file-store';
import type { Backup } from '@/lib/operator/backup/backup-file';
import {
  isAhead,
  isEmpty,
  loadPictures,
  loadRows,
  migrationsOf,
} from '@/lib/operator/backup/load-backup';
import {
  findUnfinishedRestore,
  isFolderMarked,
  markDatabase,
  restoreMarkPath,
} from '@/lib/operator/backup/unfinished-restore';
import { hasEmbeddedDatabase, lockFile, prepareDataFolder } from '@/lib/platform/data-folder';
import { withSoleSession } from '@/lib/platform/database/connect';
import { migrate, shippedMigrations } from '@/lib/platform/database/migrate';
import { syncPath } from '@/lib/platform/files';
import type { Settings } from '@/lib/platform/settings';
import { messageOf, StartupError } from '@/lib/rules/errors';

/**
 * Marks a folder that has no studio while `work` runs, so that a restore which is killed at any
 * point leaves nothing that starts. A restore that is refused leaves the folder as it was.
 */
export async function whileMarkedUnfinished<Result>(
  { FLOW_STUDIO_DATA_DIR: folder }: Settings,
  fileStore: FileStore,
  work: () => Promise<Result>,
): Promise<Result> {
  if (isFolderMarked(folder) || hasEmbeddedDatabase(folder) || (await fileStore.hasId()))
    return work();
  const existed = existsSync(folder);
  await prepareDataFolder(folder);
  await writeFile(restoreMarkPath(folder), '');
  await syncPath(folder);
  try {
    return await work();
  } catch (error) {
    await rm(restoreMarkPath(folder), { force: true });
    if (!existed && (await readdir(folder)).length === 0) await rmdir(folder);
    throw error;
  }
}

function holdsStudio(folder: string): StartupError {
  return new StartupError(
    `${folder} holds a studio already: name an empty folder with --data-dir.`,
  );
}

function databaseTaken({ DATABASE_URL, FLOW_STUDIO_DATA_DIR }: Settings): StartupError {
  if (!DATABASE_URL) return holdsStudio(FLOW_STUDIO_DATA_DIR);
  return new StartupError(
    'The database at DATABASE_URL is not empty: create a new one for the restore.',
  );
}

/** Two studios on one store would collect each other's pictures. */
function storeTaken(
  { S3_BUCKET, FLOW_STUDIO_DATA_DIR }: Settings,
  fileStore: FileStore,
): StartupError {
  if (!S3_BUCKET) return holdsStudio(FLOW_STUDIO_DATA_DIR);
  return new StartupError(
    `${fileStore.place} holds a studio already: name an empty bucket with S3_BUCKET.`,
  );
}

/** Pictures beside an embedded database are used by no other, so they may outlive it. */
function isStoreOfEmbedded({ DATABASE_URL, S3_BUCKET, FLOW_STUDIO_DATA_DIR }: Settings): boolean {
  return !DATABASE_URL && !S3_BUCKET && existsSync(lockFile(FLOW_STUDIO_DATA_DIR));
}

/**
 * Loads the pictures and the rows into a place that is empty, lost its database or holds an
 * unfinished restore, and migrates them. Returns the tables that were left out.
 */
export async function fillTarget(
  settings: Settings,
  fileStore: FileStore,
  backup: Backup,
): Promise<string[]> {
  const { DATABASE_URL, FLOW_STUDIO_DATA_DIR: folder } = settings;
  const migrations = await migrationsOf(backup.manifest);
  const hasId = await fileStore.hasId();
  const isStoreFree = !hasId || isStoreOfEmbedded(settings);
  if (!isStoreFree && !DATABASE_URL && !hasEmbeddedDatabase(folder))
    throw storeTaken(settings, fileStore);
  await prepareDataFolder(folder);
  let isOpened = false;
  return withSoleSession(settings, async (session) => {
    isOpened = true;
    const unfinished = await findUnfinishedRestore(session);
    if (!isStoreFree && !unfinished?.usesStore(fileStore)) throw storeTaken(settings, fileStore);
    if (!unfinished && !(await isEmpty(session, migrations))) throw databaseTaken(settings);
    // Later migrations come after the rows, so the restore that was cut short had loaded them all.
    const hasRows = await isAhead(session, migrations);
    if (hasRows && !unfinished?.isOf(backup.manifest)) {
      throw new StartupError(
        'An unfinished restore of another backup is there: run it again with that backup, or name an empty place.',
      );
    }
    try {
      await markDatabase(session, fileStore, backup.manifest);
      await rm(restoreMarkPath(folder), { force: true });
      await syncPath(folder);
      await loadPictures(fileStore, backup);
      const foreign = hasRows ? [] : await loadRows(session, backup, migrations);
      await migrate(session, await shippedMigrations());
      return foreign;
    } catch (error) {
      if (error instanceof StartupError) throw error;
      throw new StartupError(
        `The restore failed (${messageOf(error)}): mend that, and run it again.`,
      );
    }
  }).catch((error: unknown) => {
    // Otherwise the advice would be to stop the studio that runs there, which would not help.
    throw !isOpened && hasId ? storeTaken(settings, fileStore) : error;
  });
}
