import { randomUUID } from 'node:crypto';
import { open, rm, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pMapIterable } from 'p-map';
import type { AssetServices, FileKey } from '@/lib/assets/file-store';
import type { Queries } from '@/lib/platform/database/connection';
import { APPLIED_MIGRATIONS } from '@/lib/platform/database/migrate';
import { sha256 } from '@/lib/platform/ids';
import { VERSION } from '@/lib/platform/package-root';
import { encodeFile, encodeRecord, readChunks, seekable, type Manifest } from './backup-file';
import { SEQUENCES } from './catalog';
import { dumpRows } from './dump-rows';
import { sealSecret } from './sealed-secret';

type Source = Pick<AssetServices, 'db' | 'fileStore' | 'secret'>;
/** Without a checksum, it is a file that need not be there. */
type Wanted = FileKey & { checksum: string | null };

const SNAPSHOT_TIMEOUT_MS = 24 * 3_600_000;
/** Hides the round trips to a bucket, while few pictures are in memory. */
export const PICTURES_AT_ONCE = 8;

/** A deleted picture may be collected meanwhile. An undelivered job's may be in the store already. */
function wantedPictures(tx: Queries): Promise<Wanted[]> {
  return tx.$queryRaw<Wanted[]>`
    SELECT "workspaceId", id, CASE WHEN "deletedAt" IS NULL THEN sha256 END AS checksum
    FROM "Asset" WHERE "collectedAt" IS NULL
    UNION ALL
    SELECT j."workspaceId", a."assetId", NULL FROM "Job" j JOIN "JobAttempt" a ON a."jobId" = j.id AND a.number = j.attempt
    WHERE j."assetId" IS NULL AND (j."endedAt" IS NULL OR j.loss = 'write_off')`;
}

async function describeSnapshot(tx: Queries): Promise<Manifest> {
  return {
    release: VERSION,
    takenAt: new Date().toISOString(),
    migrations: await tx.$queryRawUnsafe(APPLIED_MIGRATIONS),
    sequences: await tx.$queryRawUnsafe(SEQUENCES),
  };
}

async function pictureRecord({ db, fileStore }: Source, wanted: Wanted): Promise<Buffer | null> {
  const { checksum, ...key } = wanted;
  const bytes = await fileStore.get(key);
  if (!bytes && (await db.asset.count({ where: { ...key, collectedAt: { not: null } } })))
    return encodeRecord({ type: 'picture', ...key, fault: 'erased' }, Buffer.alloc(0));
  if (!bytes && !checksum) return null;
  const isSound = bytes && (!checksum || sha256(bytes) === checksum);
  const fault = isSound ? undefined : bytes ? 'damaged' : 'missing';
  return encodeRecord({ type: 'picture', ...key, fault }, bytes ?? Buffer.alloc(0));
}

/** It has no name, so it goes with the process, however that ends. */
async function openSpool(): Promise<FileHandle> {
  const path = join(tmpdir(), `flow-studio-${randomUUID()}`);
  const spool = await open(path, 'wx+', 0o600);
  await rm(path);
  return spool;
}

/**
 * The rows are spooled, so that the snapshot never waits for a slow reader. Pictures are read after
 * it, which is sound because a file is written before its row and never changed.
 */
async function* records(source: Source, passphrase?: string): AsyncGenerator<Buffer> {
  const { db, secret } = source;
  const sealedSecret = passphrase ? await sealSecret(secret, passphrase) : undefined;
  const spool = await openSpool();
  try {
    const { manifest, pictures } = await db.$transaction(
      async (tx) => {
        const manifest = { ...(await describeSnapshot(tx)), sealedSecret };
        await writeFile(spool, dumpRows(tx));
        return { manifest, pictures: await wantedPictures(tx) };
      },
      { isolationLevel: 'RepeatableRead', timeout: SNAPSHOT_TIMEOUT_MS },
    );
    yield encodeRecord({ type: 'manifest' }, Buffer.from(JSON.stringify(manifest)));
    yield* readChunks(await seekable(spool));
    const read = pMapIterable(pictures, (one) => pictureRecord(source, one), {
      concurrency: PICTURES_AT_ONCE,
    });
    for await (const record of read) if (record) yield record;
  } finally {
    await spool.close();
  }
}

/**
 * The bytes of a plain backup of one moment. The studio's secret is in it only under a passphrase.
 * The database may be as any earlier release left it, so the SQL here uses no later column.
 */
export function takeBackup(source: Source, passphrase?: string): AsyncGenerator<Buffer> {
  return encodeFile(records(source, passphrase));
}
