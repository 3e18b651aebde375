import { checkPurchase, type Purchase } from '@/lib/jobs/admit/purchase';
import { spend } from '@/lib/jobs/admit/spend';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { Caller } from '@/lib/platform/caller';
import { digestOf } from '@/lib/platform/ids';
import { readCatalog } from '@/lib/providers/catalog/catalog';
import { AppError, invalidField } from '@/lib/rules/errors';
import { quoteNames } from '@/lib/rules/names';
import {
  picturePurchase,
  withoutDefaults,
  type PictureRequest,
} from '../pictures/picture-purchase';
import type { BatchInput } from './run-image-batch.contract';

interface Asked {
  taskId: string;
  request: PictureRequest;
  fingerprint: string;
}

function readTasks({ tasks, seriesId }: BatchInput): Asked[] {
  return tasks.map(({ task_id: taskId, operation, images, ...rest }, index) => {
    if (tasks.findIndex((task) => task.task_id === taskId) !== index) {
      throw invalidField(`tasks[${index}].task_id`, `"${taskId}" is in this batch twice`);
    }
    if (operation === 'edit' && images.length === 0)
      throw invalidField(`tasks[${index}].images`, 'is required for an edit');
    const request = { ...rest, seriesId, edit: operation === 'edit', pictures: images };
    return { taskId, request, fingerprint: digestOf(withoutDefaults(request)) };
  });
}

/** In a batch of twenty, an error must say which task it is about. */
async function forTask(taskId: string, plan: () => Promise<Purchase>): Promise<Purchase> {
  try {
    const purchase = await plan();
    checkPurchase(purchase);
    return purchase;
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    throw new AppError(error.code, `Task "${taskId}": ${error.message}`, {
      ...error.details,
      task_id: taskId,
    });
  }
}

/** Buys the tasks that the thread does not have yet, as one work. Returns their ids. */
export function admitBatch(
  services: PurchaseServices,
  caller: Caller,
  operation: string,
  input: BatchInput,
): Promise<string[]> {
  const { workspaceId } = caller;
  const thread = { workspaceId, checkpointer: input.checkpointer, threadId: input.thread_id };
  const asked = readTasks(input);

  return spend(services, caller, async (tx, buy) => {
    const rows = await tx.batchTask.findMany({
      where: { ...thread, taskId: { in: asked.map(({ taskId }) => taskId) } },
    });
    const known = new Map(rows.map(({ taskId, fingerprint }) => [taskId, fingerprint]));
    const changed = asked
      .filter(({ taskId, fingerprint }) => (known.get(taskId) ?? fingerprint) !== fingerprint)
      .map(({ taskId }) => taskId);
    if (changed.length > 0) {
      throw new AppError(
        'request_conflict',
        `This thread has other input under ${quoteNames(changed)}. Nothing was bought.`,
        {
          task_ids: changed,
          next: 'Repeat the first input, or give a changed task a new task_id.',
        },
      );
    }
    const fresh = asked.filter(({ taskId }) => !known.has(taskId));
    if (fresh.length === 0) return [];

    const catalog = await readCatalog(tx, services.providers);
    const purchases: Purchase[] = [];
    for (const { taskId, request } of fresh)
      purchases.push(await forTask(taskId, () => picturePurchase(tx, caller, catalog, request)));
    const work = {
      operation,
      fingerprint: digestOf([thread, fresh]),
      maxConcurrency: input.max_concurrency,
    };
    const jobIds = await buy(work, purchases, input.maxCredits);

    const earlier = await tx.batchTask.count({ where: thread });
    await tx.batchTask.createMany({
      data: fresh.map(({ taskId, fingerprint }, index) => ({
        ...thread,
        taskId,
        fingerprint,
        position: earlier + index,
        jobId: jobIds[index] ?? '',
      })),
    });
    return fresh.map(({ taskId }) => taskId);
  });
}
