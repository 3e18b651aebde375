import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { readBackup, sealFile, type Backup } from '@/lib/operator/backup/backup-file';
import { takeBackup } from '@/lib/operator/backup/take-backup';
import { findSecret, secretDigest } from '@/lib/platform/secret';
import type { Settings } from '@/lib/platform/settings';
import { messageOf, StartupError } from '@/lib/rules/errors';
import { askRunningStudio, withStudioData } from './command-access';
import { saveBackup } from './save-backup';

/** Checks a backup file, and keeps it open while `work` runs. */
export async function withBackup<Result>(
  path: string,
  passphrase: string | undefined,
  work: (backup: Backup) => Promise<Result>,
): Promise<Result> {
  const file = await open(path).catch((error: unknown) => {
    throw new StartupError(`${path} cannot be read (${messageOf(error)}).`);
  });
  try {
    if (!(await file.stat()).isFile()) throw new StartupError(`${path} is not a file.`);
    return await work(await readBackup(file, path, passphrase));
  } finally {
    await file.close();
  }
}

export function describeFaults({ faults }: Backup): string[] {
  return faults.map(({ id, fault }) => `The file of ${id} was ${fault} when the backup was taken.`);
}

function nameTaken(path: string): StartupError {
  return new StartupError(`${path} exists already, and is never overwritten: choose another name.`);
}

async function save(
  path: string,
  plain: AsyncIterable<Uint8Array>,
  passphrase?: string,
): Promise<void> {
  const bytes = passphrase ? sealFile(plain, passphrase) : plain;
  const written = await saveBackup(path, bytes).catch((error: unknown) => {
    throw new StartupError(`The backup failed, and ${path} was not written (${messageOf(error)}).`);
  });
  if (!written) throw nameTaken(path);
}

/** Writes the file and reads it back. It is not `complete` if the studio had lost a picture. */
export async function backup(
  settings: Settings,
  path: string,
): Promise<{ lines: string[]; complete: boolean }> {
  if (existsSync(path)) throw nameTaken(path);
  const passphrase = settings.FLOW_STUDIO_BACKUP_PASSPHRASE;
  await withStudioData(
    settings,
    'read',
    async (data) => {
      const secret = (await findSecret(settings)) ?? '';
      const installation = await data.db.installation.findFirst({ select: { secretDigest: true } });
      if (passphrase && installation?.secretDigest !== secretDigest(secret)) {
        throw new StartupError(
          'The secret cannot be put under the passphrase: set AUTH_SECRET as the studio has it.',
        );
      }
      await save(path, takeBackup({ ...data, secret }, passphrase), passphrase);
    },
    async () => save(path, await askRunningStudio(settings, 'backup', { passphrase }), passphrase),
  );
  return withBackup(path, passphrase, async (written) => ({
    complete: written.faults.length === 0,
    lines: [
      `Wrote and checked ${path}. Pictures in it: ${written.pictures}.`,
      passphrase
        ? 'All of it is encrypted. Keep the passphrase safe: losing it loses the backup.'
        : 'Without FLOW_STUDIO_BACKUP_PASSPHRASE it is not encrypted, and stored provider keys open only with the same AUTH_SECRET.',
      ...describeFaults(written),
    ],
  }));
}
