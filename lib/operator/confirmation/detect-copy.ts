import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { holdQueue } from '@/lib/jobs/run/held-queue';
import { databaseFolder } from '@/lib/platform/data-folder';
import { syncPath } from '@/lib/platform/files';
import type { Platform } from '@/lib/platform/platform';
import { OPEN_STATUSES } from '@/lib/rules/job-status';

type Services = Pick<Platform, 'db' | 'settings'>;

const FILE_PREFIX = 'fingerprint-';

/** A rename keeps a file's inode and time of birth. A copy gets new ones. */
async function fileFingerprint(folder: string, name: string): Promise<string | null> {
  if (!existsSync(join(folder, name))) return null;
  const { ino, birthtimeNs } = await stat(join(folder, name), { bigint: true });
  return `${name} ${ino} ${birthtimeNs}`;
}

/** A rename and a failover keep these ids. A database made from a template or a dump gets new ones. */
async function serverFingerprint({ db }: Services): Promise<string | undefined> {
  const [row] = await db.$queryRaw<{ ids: string }[]>`
    SELECT concat_ws(' ', oid, '"Installation"'::regclass::oid) AS ids FROM pg_database WHERE datname = current_database()`;
  return row?.ids;
}

/**
 * Records the fingerprint, at each start and stop. The embedded database gets a new file each time,
 * so that an older copy is also noticed when it is written back over the same folder.
 */
export async function recordFingerprint(services: Services): Promise<void> {
  const { db, settings } = services;
  if (settings.DATABASE_URL) {
    await db.installation.updateMany({ data: { fingerprint: await serverFingerprint(services) } });
    return;
  }
  const folder = databaseFolder(settings.FLOW_STUDIO_DATA_DIR);
  const earlier = (await readdir(folder)).filter((name) => name.startsWith(FILE_PREFIX));
  const name = FILE_PREFIX + randomUUID();
  await writeFile(join(folder, name), '');
  await syncPath(folder);
  await db.installation.updateMany({ data: { fingerprint: await fileFingerprint(folder, name) } });
  for (const one of earlier) await rm(join(folder, one));
}

async function isCopy(services: Services): Promise<boolean> {
  const { db, settings } = services;
  const { fingerprint } = await db.installation.findFirstOrThrow();
  if (!fingerprint) return false;
  if (settings.DATABASE_URL) return fingerprint !== (await serverFingerprint(services));
  const [name = ''] = fingerprint.split(' ');
  const folder = databaseFolder(settings.FLOW_STUDIO_DATA_DIR);
  return fingerprint !== (await fileFingerprint(folder, name));
}

/**
 * Holds the queue of a copied studio before any job runs, since the original may send the same
 * jobs. Every open job counts, because one that a provider refuses is queued again.
 */
export async function holdQueueOfCopy(services: Services): Promise<void> {
  const { db } = services;
  const open = { where: { status: { in: [...OPEN_STATUSES] } }, select: { id: true } };
  if ((await isCopy(services)) && (await db.job.findFirst(open))) await db.$transaction(holdQueue);
  await recordFingerprint(services);
}
