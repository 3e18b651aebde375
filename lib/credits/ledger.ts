import type { Queries } from '@/lib/platform/database/connection';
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

/** The one way that credits move: ledger rows, the wallet and the budget periods that the jobs are pinned to. */
export async function transfer(
  tx: Queries,
  workspaceId: string,
  kind: TransferKind,
  entries: Entry[],
): Promise<Balance> {
  const credits = entries.reduce((sum, entry) => sum + entry.credits, 0);
  const available = credits * EFFECTS[kind].available;
  const held = credits * EFFECTS[kind].held;
  const spent = credits * EFFECTS[kind].spent;
  const ofJobs = entries.flatMap(({ jobId, credits: amount }) => (jobId ? { jobId, amount } : []));
  const [balance] = await tx.$queryRaw<Balance[]>`
    WITH periods AS (
      UPDATE "BudgetPeriod" p
      SET held = p.held + moved.amount * ${EFFECTS[kind].held}::int, spent = p.spent + moved.amount * ${EFFECTS[kind].spent}::int
      FROM (
        SELECT pin."periodId", sum(entry.amount) AS amount
        FROM unnest(${ofJobs.map(({ jobId }) => jobId)}::text[], ${ofJobs.map(({ amount }) => amount)}::int[]) AS entry ("jobId", amount)
        JOIN "BudgetHold" pin USING ("jobId") GROUP BY 1
      ) moved WHERE p.id = moved."periodId"
    ), entries AS (
      INSERT INTO "Transfer" ("workspaceId", kind, credits, "jobId", "requestId", reason, "userId", "createdAt")
      SELECT ${workspaceId}, ${kind}::"TransferKind", credits, "jobId", "requestId", reason, "userId", statement_timestamp()
      FROM jsonb_populate_recordset(null::"Transfer", ${JSON.stringify(entries)}::text::jsonb)
    )
    UPDATE "Wallet"
    SET available = available + ${available}, held = held + ${held}, spent = spent + ${spent}
    WHERE "workspaceId" = ${workspaceId} AND available + ${available} >= 0 AND held + ${held} >= 0
    RETURNING available, held, spent`;
  if (!balance)
    throw new Error(`A ${kind} of ${credits} would overdraw the wallet of ${workspaceId}.`);
  return balance;
}

/** The database's clock, which all processes share. `now()` would stand still in a transaction. */
export async function databaseTime(db: Queries): Promise<Date> {
  const [{ now }] = await db.$queryRaw<[{ now: Date }]>`
    SELECT date_trunc('milliseconds', clock_timestamp()) AS now`;
  return now;
}
