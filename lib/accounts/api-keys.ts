import type { Caller } from '@/lib/platform/caller';
import type { Database, Queries } from '@/lib/platform/database/connection';
import { sharedRead } from '@/lib/platform/database/grouped';
import { SCOPES, type Scope } from '@/lib/platform/fields.contract';
import { newId, sha256 } from '@/lib/platform/ids';
import { logError } from '@/lib/platform/log';
import { AppError } from '@/lib/rules/errors';
import type { Prisma } from '@/prisma/client/client';
import { scopesOf, roleIn } from './authorize';

/** Coarse, so that a busy key does not turn every read into a write. */
const LAST_USED_PRECISION_MS = 60_000;

interface NewKey {
  key: string;
  name: string;
  scopes: readonly Scope[];
  workspaceId: string;
  userId: string;
  flowId?: string;
}

/** A key is long and random, so a fast hash hides it well enough. Returns its id. */
export async function storeApiKey(db: Queries, { key, scopes, ...rest }: NewKey): Promise<string> {
  const id = newId('key');
  await db.apiKey.create({
    data: { ...rest, id, scopes: readScopes(scopes), hash: sha256(key), lastFour: key.slice(-4) },
  });
  return id;
}

export function readScopes(stored: unknown): Scope[] {
  return SCOPES.filter((scope) => Array.isArray(stored) && stored.includes(scope));
}

export const WITH_MAKER = { user: { select: { isAdministrator: true, memberships: true } } };

/** A key can never do more than its maker can now. */
export async function callerOfKey(
  db: Database,
  row: Prisma.ApiKeyGetPayload<{ include: typeof WITH_MAKER }> | null,
): Promise<Caller | null> {
  const access = row && !row.revokedAt && roleIn(row.user, row.workspaceId);
  if (!access) return null;
  if (row.suspended) {
    throw new AppError(
      'unauthenticated',
      'This key is suspended: the studio was restored from a backup.',
      {
        next: 'Ask an administrator to confirm the restore. The same key works again after that.',
      },
    );
  }
  if (Date.now() - (row.lastUsedAt?.getTime() ?? 0) > LAST_USED_PRECISION_MS) {
    // A full disk must not turn reads away.
    await db.apiKey
      .updateMany({ where: { id: row.id }, data: { lastUsedAt: new Date() } })
      .catch((error: unknown) => logError("A key's last use could not be recorded", error));
  }
  const { workspaceId, userId, id: keyId, name, flowId } = row;
  const scopes = readScopes(row.scopes).filter((scope) => scopesOf(access).includes(scope));
  return { workspaceId, userId, keyId, name, scopes, role: access.role, flowId, sessionId: null };
}

export function findKeyCaller(db: Database, key: string): Promise<Caller | null> {
  const hash = sha256(key);
  return sharedRead(db, `key ${hash}`, async () =>
    callerOfKey(db, await db.apiKey.findUnique({ where: { hash }, include: WITH_MAKER })),
  );
}
