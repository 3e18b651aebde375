import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { DEFAULT_WAIT_SECONDS } from '@/lib/platform/fields.contract';
import { digestOf } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { readCatalog } from '@/lib/providers/catalog/catalog';
import { AppError, invalidField } from '@/lib/rules/errors';
import { retryOf } from '../admit/purchase-retry';
import { spend, type Buy } from '../admit/spend';
import { jobSchema, type Job } from '../job.contract';
import { presentJob } from '../read/present-job';
import { requireJob } from '../read/read-work';
import type { PurchaseServices } from '../run/dispatcher';
import { announceCancels, cancelJobs, cancelledBy } from '../state/cancel-jobs';
import type { JobRow } from '../state/job-row';
import { lockJobs } from '../state/record-report';
import { RECOVERY_SKILL } from './guide';
import { recoverGenerationJobContract as contract } from './recover-generation-job.contract';
import { readRecoveryFacts } from './recovery-facts';
import { OBSTACLES, type Situation } from './rules';

type Input = z.output<typeof contract.input>;

interface Request {
  workspaceId: string;
  requestKey: string;
  fingerprint: string;
}

async function firstAnswer(
  platform: Platform,
  db: Queries,
  { fingerprint, ...key }: Request,
): Promise<Job | null> {
  const earlier = await db.recoveryAnswer.findUnique({ where: { workspaceId_requestKey: key } });
  if (!earlier) return null;
  if (earlier.fingerprint !== fingerprint) {
    throw new AppError(
      'request_conflict',
      `The request_key ${key.requestKey} was used for another recovery.`,
      {
        next: 'Use a new request_key for each decision.',
      },
    );
  }
  const job = jobSchema.parse(earlier.job);
  if (!job.image) return job;
  // Its picture may have been deleted since, and must then not be shown.
  const row = await requireJob(db, { workspaceId: key.workspaceId, flowId: null }, job.jobId);
  const { image, imageDeleted } = presentJob(platform, row);
  return { ...job, image, imageDeleted };
}

async function answerWith(
  platform: Platform,
  db: Queries,
  request: Request,
  jobId: string,
): Promise<Job> {
  const job = presentJob(platform, await requireJob(db, { ...request, flowId: null }, jobId));
  const { count } = await db.recoveryAnswer.createMany({
    data: { ...request, job },
    skipDuplicates: true,
  });
  return (count === 0 && (await firstAnswer(platform, db, request))) || job;
}

/** Makes sure that the caller decided on the job and the prices as they are now, and may do this. */
function checkGuards(
  situation: Situation,
  { arguments: asked, expected_catalog_version }: Input,
): void {
  const { job, catalog } = situation;
  const { status, version } = job;
  if (asked.expected_status !== status || asked.expected_version !== version) {
    throw new AppError('job_changed', `The job is now ${status}, at version ${version}.`, {
      currentStatus: status,
      currentVersion: version,
    });
  }
  if (expected_catalog_version !== catalog.version) {
    throw new AppError(
      'catalog_changed',
      'Models or prices have changed since the job was inspected.',
      { catalogVersion: catalog.version },
    );
  }
  const obstacle = OBSTACLES[asked.operation](situation);
  if (obstacle)
    throw new AppError(
      asked.operation === 'retry' && job.retry ? 'job_changed' : 'recovery_blocked',
      obstacle,
    );
}

/** The series whose budgets the job counted against. */
async function seriesCountedAgainst(tx: Queries, jobId: string): Promise<string[]> {
  const budgets = await tx.budget.findMany({
    where: { periods: { some: { holds: { some: { jobId } } } } },
    select: { flowId: true },
  });
  return budgets.flatMap(({ flowId }) => flowId ?? []);
}

/** The same prompt and pictures, at today's price. */
async function retry(
  tx: Queries,
  buy: Buy,
  situation: Situation,
  maxCredits: number | undefined,
): Promise<string> {
  const { job } = situation;
  const alsoCountsAgainst = await seriesCountedAgainst(tx, job.id);
  const purchase = { ...retryOf(situation), alsoCountsAgainst };
  const [retryId = ''] = await buy(job.workId, [purchase], maxCredits);
  await tx.job.updateMany({ where: { id: job.id }, data: { retried: true } });
  await tx.batchTask.updateMany({
    where: { workspaceId: job.workspaceId, jobId: job.id },
    data: { jobId: retryId },
  });
  return retryId;
}

export const recoverGenerationJob = defineOperation(
  contract,
  async (services: PurchaseServices, { caller }, input) => {
    const { workspaceId } = caller;
    const { job_id: id, operation } = input.arguments;
    const request = {
      workspaceId,
      requestKey: input.request_key,
      fingerprint: digestOf([input.work_id, id, operation]),
    };

    const seen = await requireJob(services.db, caller, id);
    if (seen.workId !== input.work_id)
      throw new AppError('not_found', `The work ${input.work_id} has no job ${id}.`);
    if (!input.read_skills.includes(RECOVERY_SKILL)) {
      throw invalidField(
        'read_skills',
        'must hold the id of the current recovery guide',
        'Call inspect_generation_job, read its guide, and copy its skills.',
      );
    }
    // Files are read before the transaction. The version check then shows that this still holds.
    const facts = await readRecoveryFacts(services, seen);

    let cancelled: JobRow[] = [];
    const decided = await spend(services, caller, async (tx, buy) => {
      const earlier = await firstAnswer(services, tx, request);
      if (earlier) return earlier;
      await lockJobs(tx, workspaceId, [id]);
      const job = await requireJob(tx, caller, id);
      const situation = {
        ...facts,
        job,
        caller,
        catalog: await readCatalog(tx, services.providers),
      };
      checkGuards(situation, input);
      if (operation === 'retry')
        return answerWith(services, tx, request, await retry(tx, buy, situation, input.maxCredits));
      if (operation !== 'cancel') return null;
      cancelled = await cancelJobs(tx, { workspaceId, id }, cancelledBy(caller));
      return answerWith(services, tx, request, id);
    });
    if (cancelled.length > 0) announceCancels(services, cancelled);
    if (decided) return { job: decided };

    // The other two reach the provider, which no transaction may wait for.
    await Promise.race([
      services.dispatcher.observe(id),
      sleep(DEFAULT_WAIT_SECONDS * 1000, undefined, { ref: false }),
    ]);
    return { job: await answerWith(services, services.db, request, id) };
  },
);
