import { readScopes } from '@/lib/accounts/api-keys';
import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { databaseTime } from '@/lib/credits/ledger';
import { readBudgets } from '@/lib/credits/read-budgets';
import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { listApiKeysContract } from './list-api-keys.contract';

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
    const budgets = await readBudgets(
      db,
      { workspaceId, keyId: { in: rows.map(({ id }) => id) } },
      await databaseTime(db),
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
      budgets: budgets.filter(({ keyId }) => keyId === row.id),
      createdAt: row.createdAt.toISOString(),
      lastUsedAt: row.lastUsedAt?.toISOString(),
    }));
    return { keys, nextCursor };
  },
);
