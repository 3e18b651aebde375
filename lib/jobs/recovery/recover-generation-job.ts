import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { requireStillAllowed } from '@/lib/accounts/authorize';
import { lockWallet } from '@/lib/credits/ledger';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { DEFAULT_WAIT_SECONDS } from '@/lib/platform/fields.contract';
import { digestOf } from '@/lib/platform/ids';
import { readCatalog, type Catalog } from '@/lib/providers/catalog/catalog';
import { AppError, invalidField } from '@/lib/rules/errors';
import { admitWork } from '../admit/admit-work';
import type { OwnKeys } from '../admit/repeats';
import { requireJob } from '../read/read-work';
import type { PurchaseServices } from '../run/dispatcher';
import { announceCancels, cancelJobs, cancelledBy } from '../state/cancel-jobs';
import type { JobRow } from '../state/job-row';
import { lockJobs } from '../state/record-report';
import { RECOVERY_SKILL } from './guide';
import { recoverGenerationJobContract as contract } from './recover-generation-job.contract';
import { firstAnswer, isRepeat, recoveryKey, saveAnswer } from './recovery-answers';
import { readRecoveryFacts } from './recovery-facts';
import { OBSTACLES, retryOf, type Situation } from './rules';

type Input = z.output<typeof contract.input>;

/** Locks the job, and throws unless what the caller asks can be done with it now. */
type Decide = (tx: Queries, catalog: Catalog) => Promise<Situation>;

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

/** Buys the same order again, at today's price, as a new job of the same work. */
async function retry(
  services: PurchaseServices,
  caller: Caller,
  input: Input,
  key: OwnKeys,
  decide: Decide,
): Promise<void> {
  const { job_id: jobId } = input.arguments;
  await admitWork(services, caller, {
    operation: contract.name,
    input: jobId,
    workId: input.work_id,
    maxCredits: input.maxCredits,
    async freeze(tx, catalog) {
      const purchase = retryOf(await decide(tx, catalog));
      return [{ ...purchase, alsoCountsAgainst: await seriesCountedAgainst(tx, jobId) }];
    },
    keys: {
      ...key,
      async save(tx, keys, jobIds) {
        await tx.job.updateMany({ where: { id: jobId }, data: { retried: true } });
        await tx.batchTask.updateMany({
          where: { workspaceId: caller.workspaceId, jobId },
          data: { jobId: jobIds[0] },
        });
        await key.save(tx, keys, jobIds);
      },
    },
  });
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

    const key = recoveryKey(services, request);
    const decide: Decide = async (tx, catalog) => {
      await lockJobs(tx, workspaceId, [id]);
      const situation = { ...facts, job: await requireJob(tx, caller, id), caller, catalog };
      checkGuards(situation, input);
      return situation;
    };
    if (operation === 'retry') {
      await retry(services, caller, input, key, decide);
      return { job: await firstAnswer(services, request) };
    }

    let cancelled: JobRow[] = [];
    const isNew = await services.db.$transaction(async (tx) => {
      await lockWallet(tx, workspaceId);
      await requireStillAllowed(tx, caller);
      if (await isRepeat(tx, key)) return false;
      await decide(tx, await readCatalog(tx, services.providers));
      if (operation === 'cancel') {
        cancelled = await cancelJobs(tx, { workspaceId, id }, cancelledBy(caller));
        await saveAnswer(services, tx, request, id);
      }
      return true;
    });
    if (cancelled.length > 0) announceCancels(services, cancelled);
    if (isNew && operation !== 'cancel') {
      // The other two reach the provider, which no transaction may wait for.
      await Promise.race([
        services.dispatcher.observe(id),
        sleep(DEFAULT_WAIT_SECONDS * 1000, undefined, { ref: false }),
      ]);
      await saveAnswer(services, services.db, request, id);
    }
    return { job: await firstAnswer(services, request) };
  },
);
