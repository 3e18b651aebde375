import { constants, existsSync } from 'node:fs';
import { cp, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, StartupError, systemCode } from '@/lib/rules/errors';
import { DELETION_GRACE_DAYS } from '@/lib/rules/limits';
import { syncPath, syncTree } from '../files';
import type { SqlSession } from './connection';
import { migrate, pendingMigrations, shippedMigrations } from './migrate';

/** The copy holds what is deleted later, so it lasts no longer than a deleted picture does. */
const KEPT_MS = DELETION_GRACE_DAYS * 24 * 3_600_000;

/** Nothing else uses the database meanwhile, so after a checkpoint its files are complete. */
async function copyDatabase(session: SqlSession, folder: string, copy: string): Promise<void> {
  const draft = `${copy}.part`;
  await rm(draft, { recursive: true, force: true });
  await session.script('CHECKPOINT');
  try {
    await cp(folder, draft, { recursive: true, mode: constants.COPYFILE_FICLONE });
    await syncTree(draft);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    throw new StartupError(
      `${folder} was not upgraded, because no copy of it could be made first (${systemCode(error) ?? messageOf(error)}): it needs as much free space as it takes itself.`,
    );
  }
  await rename(draft, copy);
  await syncPath(dirname(folder));
}

/**
 * Migrates the embedded database in `folder`, and keeps a copy for the earlier release to open.
 * The copy gets its last name only at the end, so an upgrade that is taken up again after a crash
 * does not replace it with a half-migrated database.
 */
export async function upgradeKeepingCopy(session: SqlSession, folder: string): Promise<void> {
  const [unfinished, kept] = [`${folder}.upgrading`, `${folder}.before-upgrade`];
  const shipped = await shippedMigrations();
  const pending = await pendingMigrations(session, shipped);
  const isUpgrade = pending.length > 0 && pending.length < shipped.length;
  if (isUpgrade && !existsSync(unfinished)) await copyDatabase(session, folder, unfinished);
  await migrate(session, shipped).catch((error: unknown) => {
    if (!isUpgrade) throw error;
    throw new StartupError(
      `The upgrade of the database failed (${messageOf(error)}). To go back to the earlier release, remove ${folder} and rename ${unfinished} to take its place.`,
    );
  });
  if (existsSync(unfinished)) {
    await rm(kept, { recursive: true, force: true });
    await rename(unfinished, kept);
    console.error(
      `The database was upgraded. ${kept} keeps it as it was, for ${DELETION_GRACE_DAYS} days.`,
    );
  } else if (existsSync(kept) && Date.now() - (await stat(kept)).mtimeMs > KEPT_MS) {
    await rm(kept, { recursive: true });
  }
}
