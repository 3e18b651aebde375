import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { readBackup, type Backup } from '@/lib/admin/backup/backup-file';
import { takeBackup } from '@/lib/admin/backup/take-backup';
import { messageOf, StartupError } from '@/lib/platform/errors';
import { writeOnce } from '@/lib/platform/files';
import { findSecret, secretDigest } from '@/lib/platform/secret';
import type { Settings } from '@/lib/platform/settings';
import { askRunningStudio, withStudioData } from './command-access';

/** Checks a backup file, and keeps it open while `work` runs. */
export async function withBackup<Result>(
  path: string,
  work: (backup: Backup) => Promise<Result>,
): Promise<Result> {
  const file = await open(path).catch((error: unknown) => {
    throw new StartupError(`${path} cannot be read (${messageOf(error)}).`);
  });
  try {
    if (!(await file.stat()).isFile()) throw new StartupError(`${path} is not a file.`);
    return await work(await readBackup(file, path));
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

async function save(path: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  const written = await writeOnce(path, bytes).catch((error: unknown) => {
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
    async (data) => {
      const secret = (await findSecret(settings)) ?? '';
      const installation = await data.db.installation.findFirst();
      if (passphrase && installation?.secretDigest !== secretDigest(secret)) {
        throw new StartupError(
          'The secret cannot be put under the passphrase: set AUTH_SECRET as the studio has it.',
        );
      }
      await save(path, takeBackup({ ...data, secret }, passphrase));
    },
    async () => save(path, await askRunningStudio(settings, 'backup', { passphrase })),
  );
  return withBackup(path, async (written) => ({
    complete: written.faults.length === 0,
    lines: [
      `Wrote and checked ${path}. Pictures in it: ${written.pictures}.`,
      passphrase
        ? 'Its stored provider keys open with the passphrase.'
        : 'Without FLOW_STUDIO_BACKUP_PASSPHRASE, stored provider keys open only with the same AUTH_SECRET.',
      ...describeFaults(written),
    ],
  }));
}
