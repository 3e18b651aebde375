import type { Queries } from '@/lib/platform/database/connection';
import type { TransferKind } from '@/prisma/client/enums';
import type { Balance } from './get-balance.contract';

/** How one credit of each kind of transfer moves the wallet's counters. */
const EFFECTS: Record<TransferKind, Balance> = {
  grant: { available: 1, held: 0, spent: 0 },
  hold: { available: -1, held: 1, spent: 0 },
  capture: { available: 0, held: -1, spent: 1 },
  release: { available: 1, held: -1, spent: 0 },
};

export interface Entry {
  credits: number;
  jobId?: string;
  requestId?: string;
  reason?: string;
  userId?: string;
}

/**
 * The first lock of any transaction that moves credits; the order is wallet, job, flow.
 * `FOR UPDATE` would deadlock with the share locks that inserting a transfer takes.
 */
export async function lockWallet(tx: Queries, workspaceId: string): Promise<Balance> {
  const [wallet] = await tx.$queryRaw<Balance[]>`
    SELECT available, held, spent FROM "Wallet" WHERE "workspaceId" = ${workspaceId} FOR NO KEY UPDATE`;
  if (!wallet) throw new Error(`Workspace ${workspaceId} has no wallet.`);
  return wallet;
}

/** The one way that credits move: ledger rows and the wallet's counters, in one transaction. */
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
  const [balance] = await tx.$queryRaw<Balance[]>`
    UPDATE "Wallet"
    SET available = available + ${available}, held = held + ${held}, spent = spent + ${spent}
    WHERE "workspaceId" = ${workspaceId} AND available + ${available} >= 0 AND held + ${held} >= 0
    RETURNING available, held, spent`;
  if (!balance)
    throw new Error(`A ${kind} of ${credits} would overdraw the wallet of ${workspaceId}.`);
  await tx.transfer.createMany({ data: entries.map((entry) => ({ ...entry, workspaceId, kind })) });
  return balance;
}
