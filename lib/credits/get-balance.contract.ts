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
    "Reads the workspace's credits: available, held for open jobs, and spent. It also shows the budgets that apply to you, and your requests for more with their answers. Free.",
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({}),
  output: balanceSchema.extend({
    budgets: z
      .array(budgetSchema)
      .describe("A series' budget applies to purchases for that series."),
    requests: z.array(budgetRequestSchema).describe('Your latest, newest first.'),
    failureAllowance: failureAllowanceSchema.describe(
      'Your failures today that a provider may still bill.',
    ),
  }),
});
