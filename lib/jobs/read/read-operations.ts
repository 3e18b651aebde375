import type { z } from 'zod';
import { within } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import { isOpen, OPEN_STATUSES } from '@/lib/rules/job-status';
import type { Prisma } from '@/prisma/client/client';
import type { PurchaseServices } from '../run/dispatcher';
import type { JobServices } from '../state/job-row';
import { needingAttention } from './attention';
import { JOB_DETAILS, pausesOf, presentJob, presentJobs } from './present-job';
import { checkJobContract, getWorkContract, listJobsContract } from './read-operations.contract';
import { readWork, requireFilters, requireJob, requireWork } from './read-work';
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

export const getWork = defineOperation(
  getWorkContract,
  async (services: PurchaseServices, call, { workId, waitSeconds }) => {
    await requireWork(services.db, call.caller, workId);
    return readWork(services, call, { workId, how: 'admitted' }, waitSeconds);
  },
);

async function withStatus(
  db: Queries,
  status: z.output<typeof listJobsContract.input>['status'],
): Promise<Prisma.JobWhereInput> {
  if (status === 'needs_attention') return needingAttention(db);
  return { status: status === 'open' ? { in: [...OPEN_STATUSES] } : status };
}

export const listJobs = defineOperation(
  listJobsContract,
  async (services: JobServices, { caller }, input) => {
    const { db } = services;
    const { seriesId: flowId, workId } = input;
    await requireFilters(db, caller, input);
    const status = await withStatus(db, input.status);
    const { rows, nextCursor } = await readPage(input, 'id', (page) =>
      db.job.findMany({
        ...page,
        where: { flowId, workId, ...within(caller), AND: [page.where, status] },
        include: JOB_DETAILS,
      }),
    );
    return { jobs: await presentJobs(services, rows), nextCursor };
  },
);
