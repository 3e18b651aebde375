import pMap from 'p-map';
import { findCorruption } from '@/lib/assets/assets';
import { JOB_DETAILS, pausesOf, presentJob, type DetailedJob } from '@/lib/jobs/read/present-job';
import { waitForJobs } from '@/lib/jobs/read/wait-for-jobs';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { within, type Call } from '@/lib/platform/caller';
import { DEFAULT_WAIT_SECONDS } from '@/lib/platform/fields.contract';
import type { Pause } from '@/lib/providers/pauses';
import type { AppError } from '@/lib/rules/errors';
import { OPEN_STATUSES, UNDER_WAY } from '@/lib/rules/job-status';
import { quoteNames } from '@/lib/rules/names';
import type { Prisma } from '@/prisma/client/client';
import type { Batch } from './image-batch.contract';

/** No client's 60 seconds apply here, and it stays under the 300 after which `fetch` gives up. */
const REST_WAIT_SECONDS = 240;

/** Reading and hashing run beside the event loop, and each file is in memory meanwhile. */
const FILES_AT_ONCE = 4;

interface Reading {
  checkpointer: string;
  thread_id: string;
  /** The tasks of the answer, in its order. */
  taskIds: string[];
  /** The tasks that this call bought. */
  boughtIds?: string[];
  waitSeconds?: number;
  /** The tasks to wait for, if more than those to answer with. */
  awaited?: Prisma.BatchTaskWhereInput;
}

function summarise(
  tasks: Batch['tasks'],
  pauses: Pause[],
): Pick<Batch, 'status' | 'note' | 'next_tool'> {
  const named = (some: Batch['tasks']): string => quoteNames(some.map(({ task_id }) => task_id));
  const underWay = tasks.filter(({ job }) => UNDER_WAY.includes(job.status));
  const doubtful = tasks.filter(({ job }) => job.status === 'ambiguous');
  const corrupt = tasks
    .filter(({ error }) => error?.code === 'image_corrupt')
    .filter(({ job }) => job.image);
  const deleted = tasks.filter(({ job }) => job.imageDeleted);
  const failed = tasks.filter(
    ({ job }) =>
      !job.image && !job.imageDeleted && (job.status === 'failed' || job.status === 'cancelled'),
  );
  const troubled = doubtful.length + corrupt.length + failed.length;
  const note = [
    `${tasks.length - underWay.length - troubled - deleted.length} of ${tasks.length} pictures are stored and verified.`,
    underWay.length > 0 &&
      `${underWay.length} are on their way: call get_image_batch, and do not submit them under new ids.`,
    ...pauses.map(({ provider, reason }) => `${provider} is paused: ${reason}`),
    doubtful.length > 0 &&
      `We can't tell whether the provider took ${named(doubtful)}. They are never sent again, and are charged only if a picture arrives.`,
    failed.length > 0 &&
      `No picture was made for ${named(failed)}, and nothing was charged. Repeating the batch does not send them again.`,
    deleted.length > 0 &&
      `A person deleted the picture of ${named(deleted)}. Repeating the batch does not buy it again.`,
    corrupt.length > 0 &&
      `The stored file of ${named(corrupt)} fails its checksum, and is not drawn again by itself.`,
    troubled > 0 && 'Call inspect_generation_job with the jobId of each to see what can be done.',
  ]
    .filter(Boolean)
    .join(' ');
  if (underWay.length > 0) return { status: 'in_progress', note, next_tool: 'get_image_batch' };
  if (troubled > 0)
    return { status: 'attention_required', note, next_tool: 'inspect_generation_job' };
  return { status: 'completed', note, next_tool: '' };
}

/** A picture may be erased between the reading of its row and of its file. That is no damage. */
async function verify(
  { db, fileStore }: PurchaseServices,
  row: DetailedJob,
): Promise<{ row: DetailedJob; corruption: AppError | null }> {
  const corruption = row.asset && (await findCorruption(fileStore, row.asset));
  if (!corruption) return { row, corruption };
  const fresh = await db.job.findUniqueOrThrow({ where: { id: row.id }, include: JOB_DETAILS });
  return { row: fresh, corruption: fresh.asset?.collectedAt ? null : corruption };
}

/** Waits for these tasks of a thread, and checks each stored file against its SHA-256. */
export async function readBatch(
  services: PurchaseServices,
  call: Call,
  reading: Reading,
): Promise<Batch> {
  const { db } = services;
  const { checkpointer, thread_id, taskIds, boughtIds = [] } = reading;
  const { waitSeconds = call.door === 'mcp' ? DEFAULT_WAIT_SECONDS : REST_WAIT_SECONDS } = reading;
  const where = {
    workspaceId: call.caller.workspaceId,
    job: within(call.caller),
    checkpointer,
    threadId: thread_id,
    taskId: { in: taskIds },
  };

  const jobs = await db.job.findMany({
    where: { batchTask: reading.awaited ?? where, status: { in: [...OPEN_STATUSES] } },
    select: { id: true, workId: true },
  });
  const workIds = [...new Set(jobs.map(({ workId }) => workId))];
  await waitForJobs(services, call, { workIds, jobIds: jobs.map(({ id }) => id) }, waitSeconds);

  const rows = await db.batchTask.findMany({ where, include: { job: { include: JOB_DETAILS } } });
  rows.sort((a, b) => taskIds.indexOf(a.taskId) - taskIds.indexOf(b.taskId));
  const pauses = await pausesOf(
    services,
    rows.map(({ job }) => job),
  );

  const tasks = await pMap(
    rows,
    async ({ taskId, job: read }) => {
      const { row, corruption } = await verify(services, read);
      const reused = !boughtIds.includes(taskId);
      const job = presentJob(services, row, reused ? 'replayed' : 'admitted', pauses);
      const trouble =
        row.asset || UNDER_WAY.includes(row.status)
          ? undefined
          : (job.error ?? { code: row.status, message: `It was ${row.status}.` });
      return {
        task_id: taskId,
        reused,
        job,
        error: corruption ? { code: corruption.code, message: corruption.message } : trouble,
      };
    },
    { concurrency: FILES_AT_ONCE },
  );
  return { ...summarise(tasks, pauses), tasks, thread_id, checkpointer };
}
