import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { Prisma } from '@/prisma/client/client';
import { listTransfersContract } from './list-transfers.contract';
import { matching, readMovements, readTransfers } from './read-ledger';
import { inSnapshot, readScope } from './scope';

export const listTransfers = defineOperation(
  listTransfersContract,
  ({ db }: Platform, { caller }, { limit, cursor, ...filter }) =>
    inSnapshot(db, async (tx) => {
      const where = matching(await readScope(tx, caller, filter), filter);
      const before = numberCursor(cursor) ?? Number.MAX_SAFE_INTEGER;
      const found = await readTransfers(
        tx,
        Prisma.sql`${where} AND t.id < ${before}::bigint`,
        limit + 1,
      );
      const transfers = found.slice(0, limit);
      return {
        transfers,
        ...(await readMovements(tx, where)),
        nextCursor: found.length > limit ? String(transfers.at(-1)?.number) : undefined,
      };
    }),
);
