import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { within } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/rules/errors';
import { presentJob } from '../read/present-job';
import { readWork, requireJob, requireWork } from '../read/read-work';
import type { PurchaseServices } from '../run/dispatcher';
import { announceCancels, cancelJobs, cancelledBy } from '../state/cancel-jobs';
import { errorKeepingCause, type JobServices } from '../state/job-row';
import { announceJob, recordReport } from '../state/record-report';
import { cancelWorkContract, dismissJobContract, giveUpJobContract } from './end-jobs.contract';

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

export const dismissJob = defineOperation(
  dismissJobContract,
  async (services: JobServices, { caller }, { job_id: id }) => {
    const job = await requireJob(services.db, caller, id);
    if (job.status !== 'failed')
      throw new AppError(
        'recovery_blocked',
        `Only a failed job can be dismissed, and this one is ${job.status}.`,
      );
    await services.db.job.updateMany({ where: { id }, data: { dismissed: true } });
    announceJob(services, job);
    return presentJob(services, job);
  },
);

export const giveUpJob = defineOperation(
  giveUpJobContract,
  async (services: PurchaseServices, { caller }, input) => {
    const { db } = services;
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const job = await requireJob(db, { workspaceId, flowId: null }, input.job_id);
    const { id, status } = job;
    if (status !== 'submitted' && status !== 'ambiguous') {
      throw new AppError(
        'recovery_blocked',
        `Only a submitted or ambiguous job can be given up on, and this one is ${status}.`,
      );
    }
    const error = {
      code: 'outcome_unknown',
      message: `${caller.name} stopped waiting for the provider, which may have taken the request.`,
    };
    // With the flag set, the last look also asks the provider to stop.
    await db.$transaction((tx) =>
      cancelJobs(tx, { workspaceId, id }, { ...error, byPerson: true }),
    );
    await services.dispatcher.observe(id);
    await recordReport(
      services,
      { id, workspaceId },
      { event: { type: 'gave_up' }, error: errorKeepingCause(error, job) },
    );
    return presentJob(services, await requireJob(db, { workspaceId, flowId: null }, id));
  },
);
