import { z } from 'zod';
import { balanceSchema } from '@/lib/credits/get-balance.contract';
import { defineContract } from '@/lib/platform/define-operation';
import {
  creditsSchema,
  idSchema,
  reasonSchema,
  requestIdSchema,
  workspaceIdField,
} from '@/lib/platform/fields.contract';

const walletChangeInput = z.strictObject({
  credits: creditsSchema,
  reason: reasonSchema.describe('Kept in the ledger.'),
  requestId: requestIdSchema,
  workspaceId: workspaceIdField,
});

export const grantCreditsContract = defineContract({
  name: 'grant_credits',
  title: 'Grant credits',
  description:
    'Adds credits to a workspace and returns its balance. The same requestId grants once.',
  scope: 'admin',
  input: walletChangeInput,
  output: balanceSchema,
});

export const revokeCreditsContract = defineContract({
  name: 'revoke_credits',
  title: 'Revoke credits',
  description:
    'Takes available credits out of a workspace and returns its balance. The same requestId revokes once.',
  scope: 'admin',
  input: walletChangeInput,
  output: balanceSchema,
});

export const refundJobContract = defineContract({
  name: 'refund_job',
  title: 'Refund a job',
  description:
    'Returns what a job was charged, or a part of it, to the wallet and to the budgets that it counted against. Its result stays. The same requestId refunds once.',
  scope: 'admin',
  input: z.strictObject({
    job_id: idSchema,
    credits: creditsSchema.optional().describe("Default: the job's whole charge."),
    reason: reasonSchema.describe('Kept in the ledger.'),
    requestId: requestIdSchema,
  }),
  output: balanceSchema,
});
