import { storeApiKey } from '@/lib/accounts/api-keys';
import { requireScope } from '@/lib/accounts/authorize';
import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { putBudget } from '@/lib/credits/put-budget';
import { readFlow } from '@/lib/flows/read-flow';
import { defineOperation } from '@/lib/platform/define-operation';
import { invalidField } from '@/lib/platform/errors';
import { newSecret } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { createApiKeyContract } from './create-api-key.contract';

export const createApiKey = defineOperation(
  createApiKeyContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const { name, scopes, seriesId: flowId, budget } = input;
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    // An administrator can give every scope, also through a key that has only `admin`.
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
