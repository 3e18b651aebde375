import { lockWallet, transfer } from '@/lib/credits/ledger';
import { requireCredits } from '@/lib/credits/require-credits';
import type { Balance } from '@/lib/credits/get-balance.contract';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError, invalidField } from '@/lib/platform/errors';
import { digestOf, newId } from '@/lib/platform/ids';
import { MAX_PROMPT_LENGTH } from '@/lib/platform/limits';
import type { Asset, Job } from '@/prisma/client/client';
import type { PurchaseServices } from './dispatcher';
import type { Order } from './job-row';
import { OPEN_STATUSES } from './job.contract';
import { announceJob } from './record-report';
import { ADMITTED, DEADLINE_MS } from './transitions';

/** One picture to buy. */
export interface Purchase {
  order: Order;
  flowId?: string;
  references: { label: string; asset: Pick<Asset, 'id' | 'sha256'> }[];
}

export interface WorkRequest {
  operation: string;
  requestId?: string;
  /** The caller's input, without what leaves the purchase the same. It tells a replay from a clash. */
  input: unknown;
  /** Decides what to buy. It runs in the admission transaction, and never for a replay. */
  freeze(tx: Queries): Promise<Purchase[]>;
}

export interface Admission {
  workId: string;
  /** `replayed`: its requestId was known. `joined`: it had none, and an identical call is open. */
  how: 'admitted' | 'replayed' | 'joined';
}

function checkPurchase({ order: { model, prompt, aspectRatio }, references }: Purchase): void {
  if (references.length > model.maxReferences) {
    throw new AppError(
      'too_many_references',
      `${model.id} takes at most ${model.maxReferences} reference pictures, and this needs ${references.length}.`,
      { maxReferences: model.maxReferences, references: references.map(({ label }) => label) },
    );
  }
  if (!model.sizes[aspectRatio]) {
    const ratios = Object.keys(model.sizes).join(', ');
    throw invalidField('aspectRatio', `${model.id} does not draw ${aspectRatio}, only ${ratios}`);
  }
  if (prompt.length > MAX_PROMPT_LENGTH) {
    const limit = MAX_PROMPT_LENGTH.toLocaleString('en');
    throw new AppError('too_large', `The prompt would be over the limit of ${limit} characters.`);
  }
}

/** Locks the wallet, and makes sure that the key was not revoked while the call waited for it. */
export async function beginAdmission(
  tx: Queries,
  { workspaceId, keyId }: Caller,
): Promise<Balance> {
  const balance = await lockWallet(tx, workspaceId);
  if (keyId && (await tx.apiKey.count({ where: { id: keyId, revokedAt: null } })) === 0) {
    throw new AppError('unauthenticated', 'The API key has been revoked.');
  }
  return balance;
}

/** Queues the jobs and holds their price: all of them, or none. */
async function queueJobs(
  tx: Queries,
  { workspaceId, workId }: { workspaceId: string; workId: string },
  purchases: Purchase[],
): Promise<Pick<Job, 'id' | 'workspaceId' | 'workId' | 'flowId' | 'status'>[]> {
  const [clock] = await tx.$queryRaw<
    { now: Date }[]
  >`SELECT date_trunc('milliseconds', clock_timestamp()) AS now`;
  const now = clock?.now ?? new Date();
  const planned = purchases.map((purchase) => ({ ...purchase, jobId: newId('j') }));
  const jobs = planned.map(({ jobId, order, flowId = null }) => ({
    id: jobId,
    workspaceId,
    workId,
    flowId,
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
  await transfer(
    tx,
    workspaceId,
    'hold',
    jobs.map((job) => ({ credits: job.priceCredits, jobId: job.id })),
  );
  return jobs;
}

/**
 * The one way to spend. It is a single transaction under the wallet's lock, so a refusal stores
 * nothing and the same requestId works after a top-up.
 */
export async function admitWork(
  services: PurchaseServices,
  caller: Caller,
  request: WorkRequest,
): Promise<Admission> {
  const { workspaceId, userId, keyId } = caller;
  const { operation, requestId } = request;
  const fingerprint = digestOf([operation, request.input]);

  const { jobs = [], ...admission } = await services.db.$transaction(async (tx) => {
    const balance = await beginAdmission(tx, caller);
    const earlier =
      requestId &&
      (await tx.work.findUnique({ where: { workspaceId_requestId: { workspaceId, requestId } } }));
    if (earlier) {
      if (earlier.fingerprint === fingerprint)
        return { workId: earlier.id, how: 'replayed' as const };
      throw new AppError(
        'request_conflict',
        `The requestId ${requestId} was used with other input. Nothing was bought.`,
      );
    }

    const purchases = await request.freeze(tx);
    purchases.forEach(checkPurchase);
    const joinDigest = digestOf([workspaceId, keyId ?? userId, fingerprint, purchases]);
    // MCP clients reissue a call whose stream broke.
    const twin =
      !requestId &&
      (await tx.work.findFirst({
        where: { joinDigest, jobs: { some: { status: { in: [...OPEN_STATUSES] } } } },
      }));
    if (twin) return { workId: twin.id, how: 'joined' as const };

    requireCredits(
      services.url,
      balance,
      purchases.reduce((sum, { order }) => sum + order.model.priceCredits, 0),
    );
    const workId = newId('w');
    await tx.work.createMany({
      data: {
        id: workId,
        workspaceId,
        requestId: requestId ?? crypto.randomUUID(),
        operation,
        fingerprint,
        joinDigest,
        userId,
        keyId,
      },
    });
    return {
      workId,
      how: 'admitted' as const,
      jobs: await queueJobs(tx, { workspaceId, workId }, purchases),
    };
  });

  for (const job of jobs) announceJob(services, job);
  if (jobs.length > 0) services.dispatcher.wake();
  return admission;
}
