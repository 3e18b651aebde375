import { sharedRead } from '@/lib/platform/database/grouped';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { getFlowContract } from './get-flow.contract';
import { viewFlow } from './read-flow';
import { readVersion } from './versions/read-version';

export const getFlow = defineOperation(
  getFlowContract,
  async ({ db }: Platform, { caller }, input) => {
    // Every open tab asks at the same moment after an edit.
    const key = JSON.stringify(['flow', caller.workspaceId, caller.flowId, input.flowId]);
    const newest = await sharedRead(db, key, () => viewFlow(db, input.flowId, caller));
    return readVersion(db, newest, input.version ?? newest.version);
  },
);
