import { z } from 'zod';
import { balanceSchema } from '@/lib/credits/get-balance.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, requestIdSchema, textUpTo } from '@/lib/platform/fields.contract';
import { MAX_WALLET_CREDITS } from '@/lib/platform/limits';

export const grantCreditsContract = defineContract({
  name: 'grant_credits',
  title: 'Grant credits',
  description:
    'Adds credits to a workspace and returns its balance. The same requestId grants once.',
  scope: 'admin',
  input: z.strictObject({
    credits: z.int().min(1).max(MAX_WALLET_CREDITS),
    reason: textUpTo(500).trim().min(1, 'must not be blank').describe('Kept in the ledger.'),
    requestId: requestIdSchema,
    workspaceId: idSchema.optional().describe("Default: the caller's."),
  }),
  output: balanceSchema,
});
