import type { z } from 'zod';
import { within } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import type { Prisma } from '@/prisma/client/client';
import { needingAttention } from './attention';
import { OPEN_STATUSES } from './job.contract';
import { listJobsContract } from './list-jobs.contract';
import { JOB_DETAILS, presentJobs } from './present-job';
import { requireFilters } from './read-work';

async function withStatus(
  db: Queries,
  status: z.output<typeof listJobsContract.input>['status'],
): Promise<Prisma.JobWhereInput> {
  if (status === 'needs_attention') return needingAttention(db);
  return { status: status === 'open' ? { in: [...OPEN_STATUSES] } : status };
}

export const listJobs = defineOperation(
  listJobsContract,
  async (platform: Platform, { caller }, input) => {
    const { db } = platform;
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
    return { jobs: await presentJobs(platform, rows), nextCursor };
  },
);
