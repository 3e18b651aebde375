import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { listTransfersContract } from './list-transfers.contract';
import { readMovements, readTransfers } from './read-ledger';
import { inSnapshot, readScope } from './scope';

export const listTransfers = defineOperation(
  listTransfersContract,
  ({ db }: Platform, { caller }, { limit, cursor, ...filter }) =>
    inSnapshot(db, async (tx) => {
      const scope = await readScope(tx, caller, filter);
      const found = await readTransfers(tx, scope, filter, limit + 1, numberCursor(cursor));
      const transfers = found.slice(0, limit);
      return {
        transfers,
        ...(await readMovements(tx, scope, filter)),
        nextCursor: found.length > limit ? String(transfers.at(-1)?.number) : undefined,
      };
    }),
);
