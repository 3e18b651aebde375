import { UNDER_WAY } from '@/lib/jobs/job.contract';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { within } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import { AppError } from '@/lib/rules/errors';
import type { Prisma } from '@/prisma/client/client';
import { getImageBatchContract } from './get-image-batch.contract';
import { readBatch } from './read-batch';
import type { Batch } from './run-image-batch.contract';

/** A page that is done must not pass for a thread that is done. */
async function statusOfThread(
  db: Queries,
  thread: Prisma.BatchTaskWhereInput,
  page: Batch,
): Promise<Pick<Batch, 'status' | 'next_tool'>> {
  const undelivered = await db.job.groupBy({
    by: ['status'],
    where: { batchTask: thread, assetId: null },
  });
  if (undelivered.some(({ status }) => UNDER_WAY.includes(status)))
    return { status: 'in_progress', next_tool: 'get_image_batch' };
  return undelivered.length > 0
    ? { status: 'attention_required', next_tool: 'inspect_generation_job' }
    : page;
}

export const getImageBatch = defineOperation(
  getImageBatchContract,
  async (services: PurchaseServices, call, input) => {
    const { db } = services;
    const { checkpointer, thread_id: threadId, limit } = input;
    const thread = {
      workspaceId: call.caller.workspaceId,
      checkpointer,
      threadId,
      job: within(call.caller),
    };
    const total = await db.batchTask.count({ where: thread });
    if (total === 0) {
      throw new AppError(
        'not_found',
        `The checkpointer "${checkpointer}" has no thread "${threadId}".`,
        {
          next: 'Check both names. Sending the batch again is safe: a task that exists is never bought twice.',
        },
      );
    }
    const skip = numberCursor(input.cursor, total - 1) ?? 0;
    const rows = await db.batchTask.findMany({
      where: thread,
      orderBy: { position: 'asc' },
      skip,
      take: limit,
    });
    const taskIds = rows.map(({ taskId }) => taskId);
    const page = await readBatch(services, call, { ...input, taskIds, awaited: thread });
    if (rows.length === total) return page;

    const { status, next_tool } = await statusOfThread(db, thread, page);
    const nextCursor = skip + limit < total ? String(skip + limit) : undefined;
    const rest = nextCursor ? ' For the rest, pass nextCursor as cursor.' : '';
    const note = `These are ${rows.length} of the thread's ${total} tasks, and status is the whole thread's.${rest} Of these, ${page.note}`;
    return { ...page, status, next_tool, note, nextCursor };
  },
);
