import { z } from 'zod';
import { budgetRequestSchema, budgetSchema } from '@/lib/credits/budget.contract';
import { balanceSchema } from '@/lib/credits/get-balance.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

export const getBudgetRequestContract = defineContract({
  name: 'get_budget_request',
  title: 'Read a request for more',
  description:
    "Reads one request with what is needed to answer it: the budget's use, and the wallet.",
  scope: 'read',
  personOnly: true,
  input: z.strictObject({ approvalId: idSchema }),
  output: z.object({
    request: budgetRequestSchema,
    workspaceName: z.string(),
    balance: balanceSchema,
    budget: budgetSchema.optional(),
    obstacle: z.string().optional().describe('Why the caller cannot approve it.'),
  }),
});
