import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { presentJob } from '../present-job';
import { requireJob } from '../read-work';
import { announceJob } from '../record-report';
import { dismissJobContract } from './dismiss-job.contract';

export const dismissJob = defineOperation(
  dismissJobContract,
  async (platform: Platform, { caller }, { job_id: id }) => {
    const job = await requireJob(platform.db, caller, id);
    if (job.status !== 'failed')
      throw new AppError(
        'recovery_blocked',
        `Only a failed job can be dismissed, and this one is ${job.status}.`,
      );
    await platform.db.job.updateMany({ where: { id }, data: { dismissed: true } });
    announceJob(platform, job);
    return presentJob(platform, job);
  },
);
