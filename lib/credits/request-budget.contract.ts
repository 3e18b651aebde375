import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { creditsSchema, idSchema, reasonSchema } from '@/lib/platform/fields.contract';
import { budgetRequestSchema, WALLET } from './budget.contract';

export const requestBudgetContract = defineContract({
  name: 'request_budget',
  title: 'Ask for more credits',
  description:
    "Asks a person for more credits after a 402. Free, and it grants nothing by itself: show your user the approveUrl, and read the answer in get_balance's requests. Once it is approved, repeat the refused call with the same requestId. After a time-out, ask the same again: that files no second request.",
  scope: 'generate',
  mcp: { readOnly: false, destructive: false, idempotent: true, openWorld: false },
  input: z.strictObject({
    credits: creditsSchema.describe("How many more: a 402's needed less its available."),
    reason: reasonSchema.describe('A person reads this.'),
    budgetId: idSchema
      .optional()
      .describe(
        `From the 402 or get_balance, or "${WALLET}". Default: your tightest, apart from a series'.`,
      ),
  }),
  output: budgetRequestSchema,
});
