import { open } from 'node:fs/promises';
import { tryLock } from 'fs-native-extensions';
import { FolderLockedError } from '@/lib/rules/errors';
import { lockFile } from '../data-folder';

/**
 * Two processes on one embedded database lose each other's commits. The operating system holds
 * this lock, so it ends with the process, however that dies. Returns the function that unlocks.
 */
export async function lockDataFolder(folder: string): Promise<() => Promise<void>> {
  const handle = await open(lockFile(folder), 'a', 0o600);
  if (tryLock(handle.fd)) return () => handle.close();
  await handle.close();
  throw new FolderLockedError(
    `Another Flow Studio is using the data folder ${folder}: stop it, or choose another folder with --data-dir.`,
  );
}
