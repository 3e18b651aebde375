import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { getBalanceContract } from './get-balance.contract';

export const getBalance = defineOperation(getBalanceContract, ({ db }: Platform, { caller }) =>
  db.wallet.findUniqueOrThrow({ where: { workspaceId: caller.workspaceId } }),
);
