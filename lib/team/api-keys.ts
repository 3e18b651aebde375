import { readScopes, storeApiKey } from '@/lib/accounts/api-keys';
import { requireScope } from '@/lib/accounts/authorize';
import { chosenWorkspace, managedBy } from '@/lib/accounts/workspaces';
import { databaseTime } from '@/lib/credits/ledger';
import { putBudget } from '@/lib/credits/put-budget';
import { readBudgets } from '@/lib/credits/read-budgets';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { newSecret } from '@/lib/platform/ids';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { readFlow } from '@/lib/series/read-flow';
import type { ActivityServices } from './activity';
import {
  createApiKeyContract,
  listApiKeysContract,
  revokeApiKeyContract,
} from './api-keys.contract';
import { countCancelled, endKey, KEY_REVOKED } from './end-access';
import { readKeyUse } from './key-use';

export const createApiKey = defineOperation(
  createApiKeyContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const { name, scopes, seriesId: flowId, budget } = input;
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    // An administrator can give every scope, even when calling with a key that has only `admin`.
    if (!caller.scopes.includes('admin')) scopes.forEach((scope) => requireScope(caller, scope));
    if (flowId && scopes.includes('admin'))
      throw invalidField('scopes', 'a key for one series cannot have the admin scope');
    if (flowId) await readFlow(db, { workspaceId, flowId: null }, flowId);
    const key = `fs_${newSecret()}`;
    const created = await db.$transaction(async (tx) => {
      const keyId = await storeApiKey(tx, {
        key,
        name,
        scopes,
        flowId,
        workspaceId,
        userId: caller.userId,
      });
      if (budget) await putBudget(tx, { ...budget, workspaceId, keyId });
      return { keyId, key };
    });
    if (budget) events.publish(workspaceId, { type: 'balance' });
    return created;
  },
);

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

export const revokeApiKey = defineOperation(
  revokeApiKeyContract,
  async (services: PurchaseServices, { caller }, { keyId }) => {
    const userId = caller.role === 'owner' ? undefined : caller.userId;
    const key = await services.db.apiKey.findFirst({
      where: { id: keyId, userId, ...managedBy(caller) },
    });
    if (!key) throw new AppError('not_found', `There is no key ${keyId}.`);
    if (readScopes(key.scopes).includes('admin') && key.userId !== caller.userId)
      requireScope(caller, 'admin');
    const { workspaceId } = key;
    const jobs = await endKey(services, { workspaceId, keyId }, KEY_REVOKED);
    return { keyId, cancelledJobs: countCancelled(jobs) };
  },
);
