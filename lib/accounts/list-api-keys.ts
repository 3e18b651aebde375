import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { readScopes } from './api-keys';
import { listApiKeysContract } from './list-api-keys.contract';
import { chosenWorkspace } from './workspaces';

export const listApiKeys = defineOperation(
  listApiKeysContract,
  async ({ db }: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const { rows, nextCursor } = await readPage(input, 'id', (page) =>
      db.apiKey.findMany({
        ...page,
        where: {
          ...page.where,
          workspaceId,
          revokedAt: null,
          userId: caller.role === 'owner' ? undefined : caller.userId,
        },
        include: { user: { select: { name: true } }, flow: { select: { name: true } } },
      }),
    );
    const keys = rows.map((row) => ({
      keyId: row.id,
      name: row.name,
      scopes: readScopes(row.scopes),
      userId: row.userId,
      madeBy: row.user.name,
      seriesId: row.flowId ?? undefined,
      seriesName: row.flow?.name,
      lastFour: row.lastFour,
      createdAt: row.createdAt.toISOString(),
      lastUsedAt: row.lastUsedAt?.toISOString(),
    }));
    return { keys, nextCursor };
  },
);
