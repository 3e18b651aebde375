import { readScopes } from '@/lib/accounts/api-keys';
import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { databaseTime } from '@/lib/credits/ledger';
import { readBudgets } from '@/lib/credits/read-budgets';
import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import type { ActivityServices } from './activity/list-activity';
import { readKeyUse } from './key-use';
import { listApiKeysContract } from './list-api-keys.contract';

export const listApiKeys = defineOperation(
  listApiKeysContract,
  async ({ db, activity }: ActivityServices, { caller }, input) => {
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
    const keyIds = rows.map(({ id }) => id);
    const budgets = await readBudgets(
      db,
      { workspaceId, keyId: { in: keyIds } },
      await databaseTime(db),
    );
    await activity.flush();
    const usageOf = await readKeyUse(db, workspaceId, keyIds);
    const keys = rows.map((row) => ({
      keyId: row.id,
      name: row.name,
      scopes: readScopes(row.scopes),
      userId: row.userId,
      madeBy: row.user.name,
      seriesId: row.flowId ?? undefined,
      seriesName: row.flow?.name,
      lastFour: row.lastFour,
      redirectUri: row.redirectUri ?? undefined,
      ...usageOf(row.id),
      budgets: budgets.filter(({ keyId }) => keyId === row.id),
      createdAt: row.createdAt.toISOString(),
      lastUsedAt: row.lastUsedAt?.toISOString(),
    }));
    return { keys, nextCursor };
  },
);
