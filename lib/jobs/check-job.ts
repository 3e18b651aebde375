import { defineOperation } from '@/lib/platform/define-operation';
import { checkJobContract } from './check-job.contract';
import type { PurchaseServices } from './dispatcher';
import { isOpen } from './job.contract';
import { pausesOf, presentJob } from './present-job';
import { requireJob } from './read-work';
import { waitForJobs } from './wait-for-jobs';

export const checkJob = defineOperation(
  checkJobContract,
  async (services: PurchaseServices, call, { job_id: id, waitSeconds }) => {
    let row = await requireJob(services.db, call.caller, id);
    if (isOpen(row.status) && waitSeconds > 0) {
      await waitForJobs(services, call, { workIds: [row.workId], jobIds: [id] }, waitSeconds);
      row = await requireJob(services.db, call.caller, id);
    }
    return presentJob(services, row, 'admitted', await pausesOf(services, [row]));
  },
);
