import { existsSync, readdirSync } from 'node:fs';
import { DiskStore } from '@/lib/assets/disk-store';
import type { FileStore } from '@/lib/assets/file-store';
import { findUnfinishedRestore, isFolderMarked } from '@/lib/operator/backup/unfinished-restore';
import { hasEmbeddedDatabase } from '@/lib/platform/data-folder';
import { connect } from '@/lib/platform/database/connect';
import type { Connection, SqlSession } from '@/lib/platform/database/connection';
import { hasTable, pendingMigrations, shippedMigrations } from '@/lib/platform/database/migrate';
import type { Settings } from '@/lib/platform/settings';
import { StartupError } from '@/lib/rules/errors';

function unfinishedRestore({ DATABASE_URL, FLOW_STUDIO_DATA_DIR }: Settings): StartupError {
  return new StartupError(
    `A restore into ${DATABASE_URL ? 'the database at DATABASE_URL' : FLOW_STUDIO_DATA_DIR} has not finished, so the studio there is incomplete. Unless it is still running, run flow-studio restore again.`,
  );
}

function lostDatabase(settings: Settings, fileStore: FileStore): StartupError {
  const { DATABASE_URL, FLOW_STUDIO_DATA_DIR: folder } = settings;
  return new StartupError(
    DATABASE_URL
      ? `${fileStore.place} belongs to a studio, but the database at DATABASE_URL is empty: name that studio's database, or run flow-studio restore. For a new studio, name another data folder or bucket.`
      : `${fileStore.place} belongs to a studio, but its database is missing from ${folder}: put the folder "database" back, set DATABASE_URL if it is on PostgreSQL, or run flow-studio restore. For a new studio, name another data folder or bucket.`,
  );
}

async function isUsed(fileStore: FileStore): Promise<boolean> {
  if (await fileStore.hasId()) return true;
  return (
    fileStore instanceof DiskStore &&
    existsSync(fileStore.folder) &&
    readdirSync(fileStore.folder).some((name) => name.startsWith('ws_'))
  );
}

/** A first start writes this row before it touches the image store. */
async function hasInstallation(session: SqlSession): Promise<boolean> {
  if (!(await hasTable(session, 'Installation'))) return false;
  return (await session.rows('SELECT 1 FROM "Installation"')).length > 0;
}

function noStudio(
  { S3_BUCKET, FLOW_STUDIO_DATA_DIR }: Settings,
  fileStore: FileStore,
): StartupError {
  return new StartupError(
    S3_BUCKET
      ? `There is no studio in ${fileStore.place}: name its bucket with S3_BUCKET.`
      : `There is no studio in ${FLOW_STUDIO_DATA_DIR}: name its data folder with --data-dir.`,
  );
}

/**
 * Opens the database that belongs to `images`. Data that is incomplete is refused and left as it
 * is, because it would pass for a healthy, empty studio. Only `start` makes a new studio, which
 * for a command would hide that the folder is the wrong one. `read` does not migrate.
 */
export async function openData(
  settings: Settings,
  fileStore: FileStore,
  purpose: 'start' | 'change' | 'read',
): Promise<Connection> {
  const { DATABASE_URL, FLOW_STUDIO_DATA_DIR: folder } = settings;
  if (isFolderMarked(folder)) throw unfinishedRestore(settings);
  const isStoreUsed = await isUsed(fileStore);
  const requireNewStudio = (): void => {
    if (isStoreUsed) throw lostDatabase(settings, fileStore);
    if (purpose !== 'start') throw noStudio(settings, fileStore);
  };
  if (!DATABASE_URL && !hasEmbeddedDatabase(folder)) requireNewStudio();
  return connect(settings, async (session, upgrade) => {
    if (await findUnfinishedRestore(session)) throw unfinishedRestore(settings);
    if (!(await hasInstallation(session))) requireNewStudio();
    if (purpose !== 'start' && !isStoreUsed) throw noStudio(settings, fileStore);
    // Without an upgrade, data of a newer release is still refused.
    if (purpose === 'read') await pendingMigrations(session, await shippedMigrations());
    else await upgrade();
  });
}
