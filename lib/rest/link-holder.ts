import { callerOfKey, WITH_MAKER } from '@/lib/accounts/api-keys';
import { readStanding } from '@/lib/accounts/authorize';
import type { AccessScope } from '@/lib/platform/caller';
import type { Database } from '@/lib/platform/database/connection';
import { sharedRead } from '@/lib/platform/database/grouped';

/** What the key, the connection or the person that got a signed link still sees of a workspace. */
export function reachOfHolder(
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
    return (await readStanding(db, holder, workspaceId)) && { workspaceId, flowId: null };
  });
}
