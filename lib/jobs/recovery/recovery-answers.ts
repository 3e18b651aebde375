import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/rules/errors';
import { newKeys, type OwnKeys } from '../admit/repeats';
import { jobSchema, type Job } from '../job.contract';
import { presentJob, type PresentServices } from '../read/present-job';
import { requireJob } from '../read/read-work';

/** One decision about a job. A repeat of it gets the answer that it got first. */
export interface RecoveryRequest {
  workspaceId: string;
  requestKey: string;
  fingerprint: string;
}

async function readAnswer(
  db: Queries,
  { workspaceId, requestKey }: RecoveryRequest,
): Promise<{ fingerprint: string; job: Job } | null> {
  const where = { workspaceId_requestKey: { workspaceId, requestKey } };
  const row = await db.recoveryAnswer.findUnique({ where });
  return row && { fingerprint: row.fingerprint, job: jobSchema.parse(row.job) };
}

/** Keeps the job as it is now, unless the request has an answer already. */
export async function saveAnswer(
  services: PresentServices,
  db: Queries,
  request: RecoveryRequest,
  jobId: string,
): Promise<void> {
  const job = presentJob(services, await requireJob(db, { ...request, flowId: null }, jobId));
  await db.recoveryAnswer.createMany({ data: { ...request, job }, skipDuplicates: true });
}

export function recoveryKey(services: PresentServices, request: RecoveryRequest): OwnKeys {
  const { requestKey, fingerprint } = request;
  return {
    given: new Map([[requestKey, fingerprint]]),
    conflict: () =>
      new AppError(
        'request_conflict',
        `The request_key ${requestKey} was used for another recovery.`,
        {
          next: 'Use a new request_key for each decision.',
        },
      ),
    async find(tx) {
      const earlier = await readAnswer(tx, request);
      return new Map(earlier && [[requestKey, { ...earlier, workId: earlier.job.workId }]]);
    },
    save: (tx, _keys, [jobId = '']) => saveAnswer(services, tx, request, jobId),
  };
}

export async function isRepeat(tx: Queries, key: OwnKeys): Promise<boolean> {
  return newKeys(key, await key.find(tx)).length === 0;
}

/** The answer that the request has been given. */
export async function firstAnswer(
  services: PresentServices,
  request: RecoveryRequest,
): Promise<Job> {
  const { db } = services;
  const earlier = await readAnswer(db, request);
  if (earlier?.fingerprint !== request.fingerprint)
    throw recoveryKey(services, request).conflict([]);
  const { job } = earlier;
  if (!job.image && !job.result) return job;
  // Its result may have been deleted since, and must then not be shown.
  const row = await requireJob(db, { ...request, flowId: null }, job.jobId);
  const { image, result, imageDeleted } = presentJob(services, row);
  return { ...job, image, result, imageDeleted };
}
