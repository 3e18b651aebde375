import { admitWork } from '@/lib/jobs/admit/admit-work';
import { checkPurchase, type Purchase } from '@/lib/jobs/admit/purchase';
import type { OwnKeys } from '@/lib/jobs/admit/repeats';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { Caller } from '@/lib/platform/caller';
import { digestOf } from '@/lib/platform/ids';
import { AppError, invalidField } from '@/lib/rules/errors';
import { quoteNames } from '@/lib/rules/names';
import type { BatchTask } from '@/prisma/client/client';
import {
  picturePurchase,
  withoutDefaults,
  type PictureRequest,
} from '../pictures/picture-purchase';
import type { BatchInput } from './image-batch.contract';

interface Task {
  taskId: string;
  request: PictureRequest;
  fingerprint: string;
}

function readTasks({ tasks, seriesId }: BatchInput): Task[] {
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

type Thread = Pick<BatchTask, 'workspaceId' | 'checkpointer' | 'threadId'>;

function taskKeys(thread: Thread, tasks: Task[]): OwnKeys {
  const given = new Map(tasks.map(({ taskId, fingerprint }) => [taskId, fingerprint]));
  return {
    given,
    conflict: (taskIds) =>
      new AppError(
        'request_conflict',
        `This thread has other input under ${quoteNames(taskIds)}. Nothing was bought.`,
        {
          task_ids: taskIds,
          next: 'Repeat the first input, or give a changed task a new task_id.',
        },
      ),
    async find(tx) {
      const rows = await tx.batchTask.findMany({
        where: { ...thread, taskId: { in: [...given.keys()] } },
        include: { job: { select: { workId: true } } },
      });
      return new Map(rows.map(({ taskId, fingerprint, job }) => [taskId, { fingerprint, ...job }]));
    },
    async save(tx, taskIds, jobIds) {
      const earlier = await tx.batchTask.count({ where: thread });
      await tx.batchTask.createMany({
        data: taskIds.map((taskId, index) => ({
          ...thread,
          taskId,
          fingerprint: given.get(taskId) ?? '',
          position: earlier + index,
          jobId: jobIds[index] ?? '',
        })),
      });
    },
  };
}

/** Buys the tasks that the thread does not have yet, as one work. Returns their ids. */
export async function admitBatch(
  services: PurchaseServices,
  caller: Caller,
  operation: string,
  input: BatchInput,
): Promise<string[]> {
  const { workspaceId } = caller;
  const thread = { workspaceId, checkpointer: input.checkpointer, threadId: input.thread_id };
  const tasks = readTasks(input);
  let bought: string[] = [];
  await admitWork(services, caller, {
    operation,
    input: [thread, tasks],
    keys: taskKeys(thread, tasks),
    maxCredits: input.maxCredits,
    maxConcurrency: input.max_concurrency,
    async freeze(tx, catalog, taskIds) {
      bought = taskIds;
      const purchases: Purchase[] = [];
      for (const { taskId, request } of tasks.filter(({ taskId }) => taskIds.includes(taskId)))
        purchases.push(await forTask(taskId, () => picturePurchase(tx, caller, catalog, request)));
      return purchases;
    },
  });
  return bought;
}
