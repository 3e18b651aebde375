import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { budgetRequestSchema, budgetSchema, failureAllowanceSchema } from './budget.contract';

export const balanceSchema = z.object({
  available: z.int().describe('Credits that can be spent now.'),
  held: z.int().describe('Set aside for open jobs, and returned if they fail.'),
  spent: z.int(),
});
export type Balance = z.infer<typeof balanceSchema>;

export const getBalanceContract = defineContract({
  name: 'get_balance',
  title: 'Read the balance',
  description:
    "Reads the workspace's credits: available, held for open jobs, and spent. You can spend spendable: the least of available and your budgets (a series may have its own too). It also shows those budgets, your requests for more, and your daily allowance for billed failures. Free.",
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({}),
  output: balanceSchema.extend({
    spendable: z
      .int()
      .describe('The least of `available`, your budgets and what failures leave of them.'),
    budgets: z
      .array(budgetSchema)
      .describe("A series' budget applies to purchases for that series."),
    requests: z.array(budgetRequestSchema).describe('Your latest, newest first.'),
    failureAllowance: failureAllowanceSchema.describe(
      "Today's failures that a provider may still bill, of a person and all their keys.",
    ),
  }),
});
