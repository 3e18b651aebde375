import type { Backup, Manifest } from '@/lib/admin/backup/backup-file';
import { carrySecrets } from '@/lib/admin/backup/carry-secrets';
import { isEmpty, loadPictures, loadRows, migrationsOf } from '@/lib/admin/backup/load-backup';
import { unsealSecret } from '@/lib/admin/backup/sealed-secret';
import { settleRestore } from '@/lib/admin/backup/settle-restore';
import { collectPictures } from '@/lib/assets/deletion/collect-pictures';
import type { ImageStore } from '@/lib/assets/image-store';
import { openImageStore } from '@/lib/assets/open-image-store';
import { prepareDataFolder } from '@/lib/platform/data-folder';
import { connect, withSoleSession } from '@/lib/platform/database/connect';
import type { Database } from '@/lib/platform/database/connection';
import { messageOf, StartupError } from '@/lib/platform/errors';
import { keptSecret } from '@/lib/platform/secret';
import type { Settings } from '@/lib/platform/settings';
import { describeFaults, withBackup } from './backup';

async function openSecret(
  { sealedSecret }: Manifest,
  { FLOW_STUDIO_BACKUP_PASSPHRASE: passphrase }: Settings,
): Promise<string | undefined> {
  if (!sealedSecret) return undefined;
  const secret = passphrase && (await unsealSecret(sealedSecret, passphrase));
  if (secret) return secret;
  throw new StartupError(
    `${passphrase ? 'That is not the passphrase of this backup' : 'This backup has a passphrase'}: set FLOW_STUDIO_BACKUP_PASSPHRASE to it, or pass --without-secrets and enter the provider keys again.`,
  );
}

/** Returns the tables that were left out. */
async function load(settings: Settings, images: ImageStore, backup: Backup): Promise<string[]> {
  const migrations = await migrationsOf(backup.manifest);
  const { DATABASE_URL, FLOW_STUDIO_DATA_DIR: folder, S3_BUCKET } = settings;
  // Two studios on one store would collect each other's pictures.
  if (await images.hasId()) {
    throw new StartupError(
      S3_BUCKET
        ? `${images.place} holds a studio already: name an empty bucket with S3_BUCKET.`
        : `${folder} holds a studio already: name an empty folder with --data-dir.`,
    );
  }
  await prepareDataFolder(folder);
  return withSoleSession(settings, async (session) => {
    if (!(await isEmpty(session, migrations))) {
      throw new StartupError(
        DATABASE_URL
          ? 'The database at DATABASE_URL is not empty: create a new one for the restore.'
          : `${folder} holds a studio already: name an empty folder with --data-dir.`,
      );
    }
    try {
      await loadPictures(images, backup);
      return await loadRows(session, backup, migrations);
    } catch (error) {
      if (error instanceof StartupError) throw error;
      throw new StartupError(
        `The restore failed (${messageOf(error)}): mend that, and run it again.`,
      );
    }
  });
}

async function keysToCheck(db: Database): Promise<string[]> {
  const keys = await db.apiKey.findMany({
    where: { revokedAt: null },
    include: { workspace: true, user: true },
    orderBy: [{ workspaceId: 'asc' }, { createdAt: 'asc' }],
  });
  if (keys.length === 0) return [];
  return [
    'These API keys work. Revoke any that was revoked after the backup was taken:',
    ...keys.map(
      ({ name, lastFour, workspace, user }) =>
        `  ${JSON.stringify(name)} (…${lastFour}) of ${user.email}, in ${JSON.stringify(workspace.name)}`,
    ),
  ];
}

/** Fills an empty database and image store from a backup. Returns what to tell the administrator. */
export function restore(
  settings: Settings,
  path: string,
  { withoutSecrets = false } = {},
): Promise<string[]> {
  return withBackup(path, async (backup) => {
    const oldSecret = withoutSecrets ? undefined : await openSecret(backup.manifest, settings);
    const images = await openImageStore(settings);
    const foreign = await load(settings, images, backup);
    const secret = await keptSecret(settings);
    // Connecting applies the migrations that came after the backup's release.
    const { db, close } = await connect(settings);
    try {
      const unreadable = await carrySecrets(db, oldSecret ?? secret, secret);
      const failed = await settleRestore({ db, images, secret });
      // One that was collected while the backup ran has a row and no file.
      await collectPictures({ db, images });
      return [
        `Restored the studio as it was at ${backup.manifest.takenAt}. Pictures: ${backup.pictures}.`,
        'Everyone is signed out, and invitations, review links and OAuth connections have ended.',
        `Queued jobs that were failed, with their credits released: ${failed}.`,
        ...unreadable.map((what) => `Enter ${what} again: it was stored under another secret.`),
        ...foreign.map((table) => `The table ${table} is not Flow Studio's, and was left out.`),
        ...describeFaults(backup),
        ...(await keysToCheck(db)),
      ];
    } finally {
      await close();
    }
  });
}
