import type { z } from 'zod';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import type { Prisma } from '@/prisma/client/client';
import { needingAttention } from './attention';
import { OPEN_STATUSES } from './job.contract';
import { listJobsContract } from './list-jobs.contract';
import { JOB_DETAILS, presentJobs } from './present-job';
import { requireWork } from './read-work';

async function withStatus(
  db: Queries,
  status: z.output<typeof listJobsContract.input>['status'],
): Promise<Prisma.JobWhereInput> {
  if (status === 'needs_attention') return needingAttention(db);
  return { status: status === 'open' ? { in: [...OPEN_STATUSES] } : status };
}

export const listJobs = defineOperation(
  listJobsContract,
  async (platform: Platform, { caller: { workspaceId } }, input) => {
    const { db } = platform;
    const { seriesId: flowId, workId } = input;
    // An empty list for a mistyped id would read as "nothing was bought".
    if (workId) await requireWork(db, workspaceId, workId);
    if (flowId && (await db.flow.count({ where: { id: flowId, workspaceId } })) === 0) {
      throw new AppError('not_found', `There is no series ${flowId}.`);
    }
    const status = await withStatus(db, input.status);
    const { rows, nextCursor } = await readPage(input, 'id', (page) =>
      db.job.findMany({
        ...page,
        where: { workspaceId, flowId, workId, AND: [page.where, status] },
        include: JOB_DETAILS,
      }),
    );
    return { jobs: await presentJobs(platform, rows), nextCursor };
  },
);
