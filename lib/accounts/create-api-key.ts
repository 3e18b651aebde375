import { defineOperation } from '@/lib/platform/define-operation';
import { newSecret } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { storeApiKey } from './api-keys';
import { createApiKeyContract } from './create-api-key.contract';
import { chosenWorkspace } from './workspaces';

export const createApiKey = defineOperation(
  createApiKeyContract,
  async ({ db }: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const key = `fs_${newSecret()}`;
    const keyId = await storeApiKey(db, { ...input, key, workspaceId, userId: caller.userId });
    return { keyId, key };
  },
);
