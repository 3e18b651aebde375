import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { within } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import { numberCursor } from '@/lib/platform/paging';
import { getImageBatchContract } from './get-image-batch.contract';
import { readBatch } from './read-batch';

export const getImageBatch = defineOperation(
  getImageBatchContract,
  async (services: PurchaseServices, call, input) => {
    const { checkpointer, thread_id: threadId, limit, cursor } = input;

    const rows = await services.db.batchTask.findMany({
      where: {
        workspaceId: call.caller.workspaceId,
        job: within(call.caller),
        checkpointer,
        threadId,
        position: { gte: numberCursor(cursor, 2 ** 31 - 1) },
      },
      orderBy: { position: 'asc' },
      take: limit + 1,
    });
    if (rows.length === 0) {
      throw new AppError(
        'not_found',
        `The checkpointer "${checkpointer}" has no thread "${threadId}".`,
        {
          next: 'Check both names. Sending the batch again is safe: a task that exists is never bought twice.',
        },
      );
    }
    const batch = await readBatch(services, call, {
      ...input,
      taskIds: rows.slice(0, limit).map(({ taskId }) => taskId),
    });
    const next = rows[limit];
    if (!next) return batch;
    // A page that is done must not pass for a thread that is done.
    return {
      ...batch,
      note: `${batch.note} The thread has more tasks: call get_image_batch with nextCursor as cursor.`,
      next_tool: batch.next_tool || 'get_image_batch',
      nextCursor: String(next.position),
    };
  },
);
