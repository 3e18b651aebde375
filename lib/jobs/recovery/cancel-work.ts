import { within } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { readWork, requireWork } from '../read/read-work';
import type { PurchaseServices } from '../run/dispatcher';
import { announceCancels, cancelJobs, cancelledBy } from '../state/cancel-jobs';
import { cancelWorkContract } from './cancel-work.contract';

export const cancelWork = defineOperation(
  cancelWorkContract,
  async (services: PurchaseServices, call, { workId }) => {
    await requireWork(services.db, call.caller, workId);
    announceCancels(
      services,
      await services.db.$transaction((tx) =>
        cancelJobs(tx, { ...within(call.caller), workId }, cancelledBy(call.caller)),
      ),
    );
    return readWork(services, call, { workId, how: 'admitted' }, 0);
  },
);
