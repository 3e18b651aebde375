import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { ActivityServices } from './list-activity';
import { listActivityFiltersContract } from './list-activity-filters.contract';

/** Who has called what. It hops through the index Activity_callers from each to the next, past all repeats. */
function readCallers(
  db: Queries,
  workspaceId: string | undefined,
): Promise<{ userId: string; keyId: string; operation: string }[]> {
  return db.$queryRaw`
    WITH RECURSIVE seen ("workspaceId", "userId", "keyId", operation) AS (
      SELECT id, '', '', '' FROM "Workspace" WHERE id = coalesce(${workspaceId ?? null}::text, id)
      UNION ALL
      SELECT next.* FROM seen, LATERAL (
        SELECT "workspaceId", "userId", coalesce("keyId", ''), operation FROM "Activity"
        WHERE ("workspaceId", "userId", coalesce("keyId", ''), operation) > (seen."workspaceId", seen."userId", seen."keyId", seen.operation)
        ORDER BY 1, 2, 3, 4 LIMIT 1) AS next
      WHERE next."workspaceId" = seen."workspaceId")
    SELECT "userId", "keyId", operation FROM seen WHERE operation <> ''`;
}

export const listActivityFilters = defineOperation(
  listActivityFiltersContract,
  async ({ db, activity }: ActivityServices, _call, { workspaceId }) => {
    await activity.flush();
    const seen = await readCallers(db, workspaceId);
    const userIds = [...new Set(seen.map(({ userId }) => userId))];
    const keyIds = [...new Set(seen.map(({ keyId }) => keyId))];
    const byName = { select: { id: true, name: true }, orderBy: { name: 'asc' } } as const;
    return {
      members: await db.user.findMany({ where: { id: { in: userIds } }, ...byName }),
      keys: await db.apiKey.findMany({ where: { id: { in: keyIds } }, ...byName }),
      operations: [...new Set(seen.map(({ operation }) => operation))].sort(),
    };
  },
);
