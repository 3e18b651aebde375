import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { within, type Call } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import { AppError } from '@/lib/rules/errors';
import { UNDER_WAY } from '@/lib/rules/job-status';
import type { Prisma } from '@/prisma/client/client';
import { admitBatch } from './admit-batch';
import {
  getImageBatchContract,
  runImageBatchContract,
  submitImageBatchContract,
  type Batch,
  type BatchInput,
} from './image-batch.contract';
import { readBatch } from './read-batch';

async function run(
  services: PurchaseServices,
  call: Call,
  operation: string,
  input: BatchInput & { waitSeconds?: number },
): Promise<Batch> {
  const boughtIds = await admitBatch(services, call.caller, operation, input);
  return readBatch(services, call, {
    ...input,
    taskIds: input.tasks.map(({ task_id }) => task_id),
    boughtIds,
  });
}

export const runImageBatch = defineOperation(
  runImageBatchContract,
  (services: PurchaseServices, call, input) =>
    run(services, call, runImageBatchContract.name, input),
);

export const submitImageBatch = defineOperation(
  submitImageBatchContract,
  (services: PurchaseServices, call, input) =>
    run(services, call, submitImageBatchContract.name, { ...input, waitSeconds: 0 }),
);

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
