import type { Queries } from '@/lib/platform/database/connection';
import type { Job } from '@/prisma/client/client';
import type { TransferKind } from '@/prisma/client/enums';
import type { Balance } from './get-balance.contract';

/** How one credit of each kind of transfer moves the wallet's counters. */
export const EFFECTS: Record<TransferKind, Balance> = {
  grant: { available: 1, held: 0, spent: 0 },
  hold: { available: -1, held: 1, spent: 0 },
  capture: { available: 0, held: -1, spent: 1 },
  release: { available: 1, held: -1, spent: 0 },
  revoke: { available: -1, held: 0, spent: 0 },
  refund: { available: 1, held: 0, spent: -1 },
};

export interface Entry {
  kind: TransferKind;
  credits: number;
  jobId?: string;
  requestId?: string;
  reason?: string;
  userId?: string;
}

/**
 * The first lock of any transaction that moves credits; the order is wallet, job, budget periods, flow.
 * `FOR UPDATE` would deadlock with the share locks that inserting a transfer takes.
 */
export async function lockWallet(tx: Queries, workspaceId: string): Promise<Balance> {
  const [wallet] = await tx.$queryRaw<Balance[]>`
    SELECT available, held, spent FROM "Wallet" WHERE "workspaceId" = ${workspaceId} FOR NO KEY UPDATE`;
  if (!wallet) throw new Error(`Workspace ${workspaceId} has no wallet.`);
  return wallet;
}

/** What these entries together add to each counter. */
function changeBy(entries: Entry[]): Balance {
  const sumOf = (counter: keyof Balance): number =>
    entries.reduce((sum, { kind, credits }) => sum + credits * EFFECTS[kind][counter], 0);
  return { available: sumOf('available'), held: sumOf('held'), spent: sumOf('spent') };
}

/**
 * The one way that credits move. A single statement adds the ledger's rows and updates the wallet
 * and the budget periods that the jobs are pinned to. Returns the new balance.
 */
export async function transfer(
  tx: Queries,
  workspaceId: string,
  entries: Entry[],
): Promise<Balance> {
  const { available, held, spent } = changeBy(entries);
  const changes = entries.map((entry) => changeBy([entry]));
  const [balance] = await tx.$queryRaw<Balance[]>`
    WITH periods AS (
      UPDATE "BudgetPeriod" p SET held = p.held + moved.held, spent = p.spent + moved.spent
      FROM (
        SELECT pin."periodId", sum(entry.held) AS held, sum(entry.spent) AS spent
        FROM unnest(
          ${entries.map(({ jobId }) => jobId ?? '')}::text[],
          ${changes.map((change) => change.held)}::int[],
          ${changes.map((change) => change.spent)}::int[]) AS entry ("jobId", held, spent)
        JOIN "BudgetHold" pin USING ("jobId") GROUP BY 1
      ) moved WHERE p.id = moved."periodId"
    ), entries AS (
      INSERT INTO "Transfer" ("workspaceId", kind, credits, "jobId", "requestId", reason, "userId", "createdAt")
      SELECT ${workspaceId}, kind, credits, "jobId", "requestId", reason, "userId", statement_timestamp()
      FROM jsonb_populate_recordset(null::"Transfer", ${JSON.stringify(entries)}::text::jsonb)
    )
    UPDATE "Wallet"
    SET available = available + ${available}, held = held + ${held}, spent = spent + ${spent}
    WHERE "workspaceId" = ${workspaceId} AND available + ${available} >= 0 AND held + ${held} >= 0
    RETURNING available, held, spent`;
  if (!balance) {
    throw new Error(
      `Changing available credits by ${available} and held ones by ${held} would overdraw the wallet of ${workspaceId}.`,
    );
  }
  return balance;
}

/** The ledger has no row for an amount of 0, so a free job never appears in it. */
async function transferAllButZero(
  tx: Queries,
  workspaceId: string,
  entries: Entry[],
): Promise<void> {
  const moving = entries.filter(({ credits }) => credits !== 0);
  if (moving.length > 0) await transfer(tx, workspaceId, moving);
}

/** Holds the price of new jobs. Call it with the wallet locked, once they are stored and pinned. */
export function holdCredits(
  tx: Queries,
  workspaceId: string,
  jobs: Pick<Job, 'id' | 'priceCredits'>[],
): Promise<void> {
  return transferAllButZero(
    tx,
    workspaceId,
    jobs.map(({ id, priceCredits }) => ({ kind: 'hold', jobId: id, credits: priceCredits })),
  );
}

/**
 * Captures each job's charge and releases the rest of its hold. Call it with the wallet locked,
 * once the jobs' rows say how they ended: the database checks the transfers against those rows.
 */
export function settleCredits(
  tx: Queries,
  workspaceId: string,
  jobs: Pick<Job, 'id' | 'priceCredits' | 'chargedCredits'>[],
): Promise<void> {
  return transferAllButZero(
    tx,
    workspaceId,
    jobs.flatMap(({ id: jobId, priceCredits, chargedCredits }): Entry[] => [
      { kind: 'capture', jobId, credits: chargedCredits },
      { kind: 'release', jobId, credits: priceCredits - chargedCredits },
    ]),
  );
}

/** The database's clock, which all processes share. `now()` would stand still in a transaction. */
export async function databaseTime(db: Queries): Promise<Date> {
  const [{ now }] = await db.$queryRaw<[{ now: Date }]>`
    SELECT date_trunc('milliseconds', clock_timestamp()) AS now`;
  return now;
}
