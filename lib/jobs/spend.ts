import { requireStillAllowed } from '@/lib/accounts/authorize';
import { lockWallet, transfer } from '@/lib/credits/ledger';
import { readLimits, type Limits } from '@/lib/credits/limits';
import { pinJobs } from '@/lib/credits/pin-jobs';
import { requireCredits } from '@/lib/credits/require-credits';
import { refuseArchived } from '@/lib/platform/archived';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError, invalidField } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { MAX_PROMPT_LENGTH } from '@/lib/platform/limits';
import type { Asset } from '@/prisma/client/client';
import type { PurchaseServices } from './dispatcher';
import type { Order } from './job-row';
import { announceJob, type JobNews } from './record-report';
import { ADMITTED, DEADLINE_MS } from './transitions';

/** One picture to buy. */
export interface Purchase {
  order: Order;
  flowId?: string;
  references: { label: string; asset: Pick<Asset, 'id' | 'sha256'> }[];
  retryOfId?: string;
}

/** Whether the model can draw it as asked. Nothing is ever cut to fit. */
export function checkPurchase({ order, references }: Purchase): void {
  const { model, prompt, aspectRatio, masked } = order;
  const labels = references.slice(0, masked ? -1 : undefined).map(({ label }) => label);
  if (labels.length > model.maxReferences) {
    throw new AppError(
      'too_many_references',
      `${model.id} takes at most ${model.maxReferences} reference pictures, and this needs ${labels.length}.`,
      { maxReferences: model.maxReferences, references: labels },
    );
  }
  if (masked && !model.takesMask) {
    throw new AppError('unsupported', `${model.id} takes no mask.`, {
      next: 'Leave the mask out, or choose a model with takesMask.',
    });
  }
  if (!model.sizes[aspectRatio]) {
    throw invalidField(
      'aspectRatio',
      `${model.id} does not draw ${aspectRatio}, only ${Object.keys(model.sizes).join(', ')}`,
    );
  }
  if (prompt.length > MAX_PROMPT_LENGTH) {
    throw new AppError(
      'too_large',
      `The prompt would be over the limit of ${MAX_PROMPT_LENGTH.toLocaleString('en')} characters.`,
    );
  }
}

async function queueJobs(
  tx: Queries,
  caller: Caller,
  workId: string,
  purchases: Purchase[],
  limits: Limits,
): Promise<JobNews[]> {
  const { workspaceId, userId, keyId } = caller;
  const { now } = limits;
  const planned = purchases.map((purchase) => ({ ...purchase, jobId: newId('j') }));
  const jobs = planned.map(({ jobId, order, flowId = null, retryOfId }) => ({
    id: jobId,
    workspaceId,
    workId,
    flowId,
    userId,
    keyId,
    retryOfId,
    status: ADMITTED.to,
    version: 1,
    createdAt: now,
    runAt: now,
    deadlineAt: new Date(now.getTime() + DEADLINE_MS.queued),
    provider: order.model.provider,
    priceCredits: order.model.priceCredits,
    subjectId: order.placement?.subject.id,
    order,
  }));
  await tx.job.createMany({ data: jobs });
  await tx.jobEvent.createMany({
    data: jobs.map(({ id, version, status }) => ({
      jobId: id,
      version,
      status,
      transition: ADMITTED.transition,
      createdAt: now,
    })),
  });
  const receipts = planned.flatMap(({ jobId, references }) =>
    references.map(({ label, asset }, position) => ({
      workspaceId,
      jobId,
      position,
      label,
      assetId: asset.id,
      sha256: asset.sha256,
    })),
  );
  if (receipts.length > 0) await tx.jobReference.createMany({ data: receipts });
  await pinJobs(tx, limits, jobs);
  await transfer(
    tx,
    workspaceId,
    'hold',
    jobs.map((job) => ({ credits: job.priceCredits, jobId: job.id })),
  );
  return jobs;
}

/** Queues jobs and holds their price: all of them, or none. Returns their ids, in order. */
export type Buy = (workId: string, purchases: Purchase[]) => Promise<string[]>;

/**
 * The one way to spend: a single transaction under the wallet's lock. A refusal stores nothing,
 * so the same request works after a top-up.
 */
export async function spend<Result>(
  services: PurchaseServices,
  caller: Caller,
  admit: (tx: Queries, buy: Buy) => Promise<Result>,
): Promise<Result> {
  const bought: JobNews[] = [];
  const result = await services.db.$transaction(async (tx) => {
    const balance = await lockWallet(tx, caller.workspaceId);
    await requireStillAllowed(tx, caller);
    return admit(tx, async (workId, purchases) => {
      await refuseArchived(
        tx,
        purchases.map(({ flowId }) => flowId),
      );
      purchases.forEach(checkPurchase);
      const limits = await readLimits(tx, caller, balance);
      requireCredits(
        services.url,
        limits,
        purchases.map(({ flowId = null, order }) => ({
          flowId,
          priceCredits: order.model.priceCredits,
        })),
      );
      const jobs = await queueJobs(tx, caller, workId, purchases, limits);
      await services.dispatcher.enqueue(tx, caller.workspaceId);
      bought.push(...jobs);
      return jobs.map(({ id }) => id);
    });
  });
  for (const job of bought) announceJob(services, job);
  if (bought.length > 0) services.dispatcher.wakeHere();
  return result;
}
