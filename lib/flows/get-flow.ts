import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { getFlowContract } from './get-flow.contract';
import { readFlow, readVersion } from './read-flow';

export const getFlow = defineOperation(
  getFlowContract,
  async ({ db }: Platform, { caller }, input) => {
    const newest = await readFlow(db, caller, input.flowId);
    return readVersion(db, newest, input.version ?? newest.version);
  },
);
