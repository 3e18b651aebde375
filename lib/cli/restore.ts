import { collectPictures } from '@/lib/assets/collect-pictures';
import { openFileStore } from '@/lib/assets/open-file-store';
import type { Manifest } from '@/lib/operator/backup/backup-file';
import { unsealSecret } from '@/lib/operator/backup/secrets';
import { settleRestore } from '@/lib/operator/backup/settle-restore';
import { RESTORE_WARNINGS } from '@/lib/operator/confirmation/confirm-studio.contract';
import { connect } from '@/lib/platform/database/connect';
import type { Database } from '@/lib/platform/database/connection';
import { keptSecret } from '@/lib/platform/secret';
import type { Settings } from '@/lib/platform/settings';
import { StartupError } from '@/lib/rules/errors';
import { describeFaults, withBackup } from './backup';
import { fillTarget, whileMarkedUnfinished } from './restore-target';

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

async function keysToCheck(db: Database): Promise<string[]> {
  const keys = await db.apiKey.findMany({
    where: { revokedAt: null, suspended: false },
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

async function describeAccess(db: Database): Promise<string[]> {
  const { restoredFrom } = (await db.installation.findFirst()) ?? {};
  if (!restoredFrom) return keysToCheck(db);
  return [
    'People and API keys are suspended. Start the studio, and confirm them at the link that it prints.',
    RESTORE_WARNINGS.access,
  ];
}

/** Fills an empty database and image store from a backup. Returns what to tell the administrator. */
export async function restore(
  settings: Settings,
  path: string,
  { keepAccess = false, withoutSecrets = false } = {},
): Promise<string[]> {
  const fileStore = await openFileStore(settings);
  const { backup, oldSecret, foreign } = await whileMarkedUnfinished(settings, fileStore, () =>
    withBackup(path, settings.FLOW_STUDIO_BACKUP_PASSPHRASE, async (backup) => {
      const oldSecret = withoutSecrets ? undefined : await openSecret(backup.manifest, settings);
      return { backup, oldSecret, foreign: await fillTarget(settings, fileStore, backup) };
    }),
  );
  const secret = await keptSecret(settings);
  const { db, close } = await connect(settings);
  try {
    const { failed, unreadable } = await settleRestore({ db, fileStore, secret }, backup, {
      keepAccess,
      oldSecret: oldSecret ?? secret,
    });
    // A picture that was erased while the backup ran has a row and no file.
    await collectPictures({ db, fileStore });
    return [
      `Restored the studio as it was at ${backup.manifest.takenAt}. Pictures: ${backup.pictures}.`,
      'Everyone is signed out, and invitations, review links and OAuth connections have ended.',
      `Queued jobs that were failed, with their credits released: ${failed}.`,
      ...unreadable.map((what) => `Enter ${what} again: it was stored under another secret.`),
      ...foreign.map((table) => `The table ${table} is not Flow Studio's, and was left out.`),
      ...describeFaults(backup),
      ...(await describeAccess(db)),
      RESTORE_WARNINGS.spending,
    ];
  } finally {
    await close();
  }
}
