import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { doorSchema, listActivityContract, listActivityFiltersContract } from './activity.contract';

export interface ActivityServices extends Platform {
  activity: { flush(): Promise<void> };
}

function namesById(rows: { id: string; name: string }[]): Map<string | null, string> {
  return new Map(rows.map(({ id, name }) => [id, name]));
}

export const listActivity = defineOperation(
  listActivityContract,
  async ({ db, activity }: ActivityServices, _call, input) => {
    const { limit, cursor, conversation, errorsOnly, ...filters } = input;
    await activity.flush();
    const found = await db.activity.findMany({
      where: {
        ...filters,
        conversationId: conversation,
        errorCode: errorsOnly ? { not: null } : undefined,
        id: { lt: numberCursor(cursor) },
      },
      include: { workspace: true },
      orderBy: { id: 'desc' },
      take: limit + 1,
    });
    const rows = found.slice(0, limit);
    const select = { id: true, name: true };
    const userIds = rows.map(({ userId }) => userId);
    const keyIds = rows.flatMap(({ keyId }) => keyId ?? []);
    const users = namesById(await db.user.findMany({ where: { id: { in: userIds } }, select }));
    const keys = namesById(await db.apiKey.findMany({ where: { id: { in: keyIds } }, select }));
    return {
      entries: rows.map((row) => ({
        entryId: String(row.id),
        createdAt: row.createdAt.toISOString(),
        workspaceId: row.workspaceId,
        workspaceName: row.workspace.name,
        userId: row.userId,
        userName: users.get(row.userId) ?? row.userId,
        keyId: row.keyId ?? undefined,
        keyName: keys.get(row.keyId),
        door: doorSchema.parse(row.door),
        operation: row.operation,
        errorCode: row.errorCode ?? undefined,
        context: row.context ?? undefined,
        llmModel: row.llmModel ?? undefined,
        conversation: row.conversationId ?? undefined,
      })),
      nextCursor: found.length > limit ? String(rows.at(-1)?.id) : undefined,
    };
  },
);

/**
 * The distinct callers and operations. A skip scan of the index Activity_callers jumps past
 * repeats.
 */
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
