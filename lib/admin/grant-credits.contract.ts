import { z } from 'zod';
import { balanceSchema } from '@/lib/credits/get-balance.contract';
import { defineContract } from '@/lib/platform/define-operation';
import {
  creditsSchema,
  reasonSchema,
  requestIdSchema,
  workspaceIdField,
} from '@/lib/platform/fields.contract';

export const grantCreditsContract = defineContract({
  name: 'grant_credits',
  title: 'Grant credits',
  description:
    'Adds credits to a workspace and returns its balance. The same requestId grants once.',
  scope: 'admin',
  input: z.strictObject({
    credits: creditsSchema,
    reason: reasonSchema.describe('Kept in the ledger.'),
    requestId: requestIdSchema,
    workspaceId: workspaceIdField,
  }),
  output: balanceSchema,
});
