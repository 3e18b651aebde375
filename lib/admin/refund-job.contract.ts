import { z } from 'zod';
import { balanceSchema } from '@/lib/credits/get-balance.contract';
import { defineContract } from '@/lib/platform/define-operation';
import {
  creditsSchema,
  idSchema,
  reasonSchema,
  requestIdSchema,
} from '@/lib/platform/fields.contract';

export const refundJobContract = defineContract({
  name: 'refund_job',
  title: 'Refund a job',
  description:
    'Returns what a job was charged, or a part of it, to the wallet and to the budgets that it counted against. The picture stays. The same requestId refunds once.',
  scope: 'admin',
  input: z.strictObject({
    job_id: idSchema,
    credits: creditsSchema.optional().describe("Default: the job's price."),
    reason: reasonSchema.describe('Kept in the ledger.'),
    requestId: requestIdSchema,
  }),
  output: balanceSchema,
});
