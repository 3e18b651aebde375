import { defineOperation } from '@/lib/platform/define-operation';
import type { PurchaseServices } from './dispatcher';
import { getWorkContract } from './get-work.contract';
import { readWork, requireWork } from './read-work';

export const getWork = defineOperation(
  getWorkContract,
  async (services: PurchaseServices, call, { workId, waitSeconds }) => {
    await requireWork(services.db, call.caller, workId);
    return readWork(services, call, { workId, how: 'admitted' }, waitSeconds);
  },
);
