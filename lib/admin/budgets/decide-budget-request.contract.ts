import { z } from 'zod';
import { budgetRequestSchema } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { creditsSchema, idSchema, reasonSchema } from '@/lib/platform/fields.contract';

export const decideBudgetRequestContract = defineContract({
  name: 'decide_budget_request',
  title: 'Answer a request for more',
  description:
    'Approves or declines a request. For a budget, an approval adds the credits to its current period only, and an owner can give it. For the wallet it is a grant, which takes an administrator. It applies once: the same answer again changes nothing.',
  scope: 'read',
  personOnly: true,
  input: z.strictObject({
    approvalId: idSchema,
    decision: z.enum(['approve', 'decline']),
    credits: creditsSchema.optional().describe('Default: as many as were asked for.'),
    answer: reasonSchema.optional().describe('A note that the asker sees.'),
  }),
  output: budgetRequestSchema,
});
