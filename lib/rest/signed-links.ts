import { callerOfKey, WITH_MAKER } from '@/lib/accounts/api-keys';
import { authenticate } from '@/lib/accounts/authenticate';
import { readRole, requireScope } from '@/lib/accounts/authorize';
import type { AssetServices } from '@/lib/assets/file-store';
import { holderOf } from '@/lib/assets/preview-links';
import type { AccessScope } from '@/lib/platform/caller';
import type { Database } from '@/lib/platform/database/connection';
import { sharedRead } from '@/lib/platform/database/grouped';
import { AppError } from '@/lib/rules/errors';

/** What the key, the connection or the person that got a signed link still sees of a workspace. */
export function accessOfHolder(
  db: Database,
  holder: string,
  workspaceId: string,
): Promise<AccessScope | null> {
  return sharedRead(db, `holder ${holder} ${workspaceId}`, async () => {
    const key = await db.apiKey.findFirst({
      where: { id: holder, workspaceId },
      include: WITH_MAKER,
    });
    if (key) return callerOfKey(db, key);
    return (await readRole(db, holder, workspaceId)) && { workspaceId, flowId: null };
  });
}

interface Viewer {
  access: AccessScope;
  isSignedIn: boolean;
}

/** A signed link opens its one file, while whoever got it can still see that. */
export async function viewerOf(
  services: AssetServices,
  request: Request,
  id: string,
): Promise<Viewer> {
  const { db, secret } = services;
  const query = new URL(request.url).searchParams;
  if (!query.has('signature')) {
    const caller = await authenticate(services, request);
    requireScope(caller, 'read');
    return { access: caller, isSignedIn: !caller.keyId };
  }
  const next = 'Read the job or the candidate again for a fresh link.';
  const holder = holderOf(secret, id, query);
  if (!holder)
    throw new AppError('forbidden', 'This preview link has expired or was altered.', { next });
  const asset = await db.asset.findUnique({ where: { id }, select: { workspaceId: true } });
  const access = asset && (await accessOfHolder(db, holder, asset.workspaceId));
  if (access) return { access, isSignedIn: false };
  throw new AppError('forbidden', 'This preview link ended with the access of whoever got it.', {
    next,
  });
}
