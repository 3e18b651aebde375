import { requireStillAllowed } from '@/lib/accounts/authorize';
import { holdCredits, lockWallet } from '@/lib/credits/ledger';
import { afterHolding, readLimits, totalOf, type Limits, type Price } from '@/lib/credits/limits';
import { pinJobs } from '@/lib/credits/pin-jobs';
import { requireCredits } from '@/lib/credits/require-credits';
import { refuseArchived } from '@/lib/platform/archived';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import { screenLink } from '@/lib/platform/screen-link';
import type { PurchaseServices } from '../run/dispatcher';
import type { JobNews } from '../state/record-report';
import { ADMITTED, DEADLINE_MS } from '../state/transitions';
import { checkPurchase, estimateUsd, priceOf, requirePriceWithin, type Purchase } from './purchase';
import { fixedUse } from './reference-uses';

export interface NewWork {
  operation: string;
  requestId?: string;
  fingerprint: string;
  joinDigest?: string;
  awaitsAnswer?: boolean;
  maxConcurrency?: number;
}

/** A job that is being admitted. */
export interface Line extends Omit<Purchase, 'flowId'>, JobNews, Price {}

/**
 * The one way to spend: what one caller buys in one transaction, under the wallet's lock. Each
 * request is judged against the limits less what was added before it, and a refusal stores nothing.
 */
export class Till {
  readonly #works: object[] = [];
  readonly #lines: Line[] = [];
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

  static async open(tx: Queries, services: PurchaseServices, caller: Caller): Promise<Till> {
    const balance = await lockWallet(tx, caller.workspaceId);
    await requireStillAllowed(tx, caller);
    return new Till(tx, services, caller, await readLimits(tx, caller, balance));
  }

  /** Takes all of the purchases, or none. `work` is a new one, or the id of one that exists. */
  async add(
    work: NewWork | string,
    purchases: Purchase[],
    maxCredits?: number,
  ): Promise<{ workId: string; jobs: Line[] }> {
    const flowIds = purchases.map(({ flowId }) => flowId);
    await refuseArchived(
      this.tx,
      flowIds.filter((id) => !this.#openSeries.has(id)),
    );
    for (const id of flowIds) this.#openSeries.add(id);
    purchases.forEach(checkPurchase);

    const workId = typeof work === 'string' ? work : newId('w');
    const lines = purchases.map((purchase) => ({
      ...purchase,
      ...priceOf(purchase),
      order: { ...purchase.order, estimatedCostUsd: estimateUsd(purchase) },
      id: newId('j'),
      workspaceId: this.caller.workspaceId,
      workId,
      flowId: purchase.flowId ?? null,
      status: ADMITTED.to,
    }));
    requirePriceWithin(maxCredits, totalOf(lines));
    requireCredits(this.#topUpUrl, this.#left, lines);
    this.#left = afterHolding(this.#left, lines);
    this.#lines.push(...lines);
    if (typeof work !== 'string') {
      const { requestId = crypto.randomUUID(), joinDigest = workId } = work;
      this.#works.push({ awaitsAnswer: false, ...work, id: workId, requestId, joinDigest });
    }
    return { workId, jobs: lines };
  }

  /** Queues the jobs and holds their price. Call it once. */
  async close(): Promise<void> {
    const { tx, limits } = this;
    const lines = this.#lines;
    if (lines.length === 0) return;
    const { workspaceId, userId, keyId } = this.caller;
    const { now } = limits;
    const jobs = lines.map(({ references, ...line }) => ({
      ...line,
      provider: line.order.model.provider,
      subjectId: line.order.placement?.subject.id,
    }));
    const receipts = lines.flatMap(({ id: jobId, order, references }) =>
      references.map(({ label, asset: { id: assetId, sha256 } }, position) => ({
        jobId,
        position,
        label,
        assetId,
        sha256,
        use: fixedUse(this.services.settings, order),
      })),
    );
    await tx.$executeRaw`
      WITH works AS (
        INSERT INTO "Work" (id, "workspaceId", "userId", "keyId", "requestId", operation, fingerprint, "joinDigest", "awaitsAnswer", "maxConcurrency")
        SELECT id, ${workspaceId}, ${userId}, ${keyId}, "requestId", operation, fingerprint, "joinDigest", "awaitsAnswer", "maxConcurrency"
        FROM jsonb_populate_recordset(null::"Work", ${JSON.stringify(this.#works)}::text::jsonb)
      ), receipts AS (
        INSERT INTO "JobReference" ("workspaceId", "jobId", position, label, "assetId", sha256, use)
        SELECT ${workspaceId}, "jobId", position, label, "assetId", sha256, use
        FROM jsonb_populate_recordset(null::"JobReference", ${JSON.stringify(receipts)}::text::jsonb)
      ), jobs AS (
        INSERT INTO "Job" (id, "workspaceId", "workId", "flowId", "userId", "keyId", "retryOfId", status, version,
          provider, "priceCredits", "subjectId", "order", "createdAt", "runAt", "deadlineAt")
        SELECT id, "workspaceId", "workId", "flowId", ${userId}, ${keyId}, "retryOfId", status, 1,
          provider, "priceCredits", "subjectId", "order", ${now}, ${now}, ${new Date(now.getTime() + DEADLINE_MS.queued)}
        FROM jsonb_populate_recordset(null::"Job", ${JSON.stringify(jobs)}::text::jsonb)
        RETURNING id, version, status, "createdAt"
      )
      INSERT INTO "JobEvent" ("jobId", version, status, transition, "createdAt")
      SELECT id, version, status, ${ADMITTED.transition}, "createdAt" FROM jobs`;
    await pinJobs(tx, limits, lines);
    await holdCredits(tx, workspaceId, lines);
    await this.services.dispatcher.enqueue(tx, workspaceId);
  }
}
