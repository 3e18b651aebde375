import { requireStillAllowed } from '@/lib/accounts/authorize';
import { refuseArchived } from '@/lib/accounts/refuse-archived';
import { holdCredits, lockWallet } from '@/lib/credits/ledger';
import { afterHolding, readLimits, totalOf, type Limits, type Price } from '@/lib/credits/limits';
import { pinJobs } from '@/lib/credits/pin-jobs';
import { requireCredits } from '@/lib/credits/require-credits';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import { screenLink } from '@/lib/platform/screen-link';
import { fixedUse } from '@/lib/providers/catalog/reference-notes';
import { accountIdOf } from '@/lib/rules/providers';
import { kindOf } from '../kinds/kinds';
import type { PurchaseServices } from '../run/dispatcher';
import type { JobNews } from '../state/record-report';
import { ADMITTED, DEADLINE_MS } from '../state/transitions';
import {
  checkPurchase,
  DEFAULT_ROLE,
  priceOf,
  requirePriceWithin,
  type Purchase,
} from './purchase';

interface NewWork {
  operation: string;
  requestId?: string;
  fingerprint: string;
  joinDigest?: string;
  awaitsAnswer?: boolean;
  maxConcurrency?: number;
}

/** A job that is being admitted. */
export interface NewJob extends Omit<Purchase, 'flowId'>, JobNews, Price {}

/**
 * What one caller buys in one transaction, under the wallet's lock. Each
 * request is judged against the limits less what was added before it, and a refusal stores nothing.
 */
export class Checkout {
  readonly #works: object[] = [];
  readonly #jobs: NewJob[] = [];
  readonly #openSeries = new Set<string | undefined>();
  readonly #topUpUrl: string;
  #left: Limits;

  private constructor(
    private readonly tx: Queries,
    private readonly services: PurchaseServices,
    private readonly caller: Caller,
    private readonly limits: Limits,
  ) {
    this.#topUpUrl = screenLink(services.url, '/credits', { workspaceId: caller.workspaceId });
    this.#left = limits;
  }

  static async open(tx: Queries, services: PurchaseServices, caller: Caller): Promise<Checkout> {
    const balance = await lockWallet(tx, caller.workspaceId);
    await requireStillAllowed(tx, caller);
    return new Checkout(tx, services, caller, await readLimits(tx, caller, balance));
  }

  /** Takes all of the purchases, or none. `work` is a new one, or the id of one that exists. */
  async add(
    work: NewWork | string,
    purchases: Purchase[],
    maxCredits?: number,
  ): Promise<{ workId: string; jobs: NewJob[] }> {
    const flowIds = purchases.map(({ flowId }) => flowId);
    await refuseArchived(
      this.tx,
      flowIds.filter((id) => !this.#openSeries.has(id)),
    );
    for (const id of flowIds) this.#openSeries.add(id);
    purchases.forEach(checkPurchase);

    const workId = typeof work === 'string' ? work : newId('w');
    const jobs = purchases.map((purchase) => ({
      ...purchase,
      ...priceOf(purchase),
      order: {
        ...purchase.order,
        estimatedCostUsd: kindOf(purchase.order.model).estimateUsd(
          purchase.order,
          purchase.references,
        ),
      },
      id: newId('j'),
      workspaceId: this.caller.workspaceId,
      workId,
      flowId: purchase.flowId ?? null,
      status: ADMITTED.to,
    }));
    requirePriceWithin(maxCredits, totalOf(jobs));
    requireCredits(this.#topUpUrl, this.#left, jobs);
    this.#left = afterHolding(this.#left, jobs);
    this.#jobs.push(...jobs);
    if (typeof work !== 'string') {
      const { requestId = crypto.randomUUID(), joinDigest = workId } = work;
      this.#works.push({ awaitsAnswer: false, ...work, id: workId, requestId, joinDigest });
    }
    return { workId, jobs };
  }

  /** Queues the jobs and holds their price. Call it once. */
  async close(): Promise<void> {
    const { tx, limits } = this;
    const jobs = this.#jobs;
    if (jobs.length === 0) return;
    const { workspaceId, userId, keyId } = this.caller;
    const { now } = limits;
    const rows = jobs.map(({ references, ...job }) => ({
      ...job,
      provider: accountIdOf(job.order.model),
      kind: job.order.model.kind,
      subjectId: job.order.placement?.subject.id,
    }));
    const receipts = jobs.flatMap(({ id: jobId, order, references }) =>
      references.map(
        ({ label, role = DEFAULT_ROLE, asset: { id: assetId, sha256 } }, position) => ({
          jobId,
          position,
          label,
          role,
          assetId,
          sha256,
          use: fixedUse(this.services.settings, order.model),
        }),
      ),
    );
    await tx.$executeRaw`
      WITH works AS (
        INSERT INTO "Work" (id, "workspaceId", "userId", "keyId", "requestId", operation, fingerprint, "joinDigest", "awaitsAnswer", "maxConcurrency")
        SELECT id, ${workspaceId}, ${userId}, ${keyId}, "requestId", operation, fingerprint, "joinDigest", "awaitsAnswer", "maxConcurrency"
        FROM jsonb_populate_recordset(null::"Work", ${JSON.stringify(this.#works)}::text::jsonb)
      ), receipts AS (
        INSERT INTO "JobReference" ("workspaceId", "jobId", position, label, role, "assetId", sha256, use)
        SELECT ${workspaceId}, "jobId", position, label, role, "assetId", sha256, use
        FROM jsonb_populate_recordset(null::"JobReference", ${JSON.stringify(receipts)}::text::jsonb)
      ), jobs AS (
        INSERT INTO "Job" (id, "workspaceId", "workId", "flowId", "userId", "keyId", "retryOfId", status, version,
          provider, kind, "priceCredits", "subjectId", "order", "createdAt", "runAt", "deadlineAt")
        SELECT id, "workspaceId", "workId", "flowId", ${userId}, ${keyId}, "retryOfId", status, 1,
          provider, kind, "priceCredits", "subjectId", "order", ${now}, ${now}, ${new Date(now.getTime() + DEADLINE_MS.queued)}
        FROM jsonb_populate_recordset(null::"Job", ${JSON.stringify(rows)}::text::jsonb)
        RETURNING id, version, status, "createdAt"
      )
      INSERT INTO "JobEvent" ("jobId", version, status, transition, "createdAt")
      SELECT id, version, status, ${ADMITTED.transition}, "createdAt" FROM jobs`;
    await pinJobs(tx, limits, jobs);
    await holdCredits(tx, workspaceId, jobs);
  }
}
