import { randomUUID } from 'node:crypto';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, StartupError, systemCode } from './errors';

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
