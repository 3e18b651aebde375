import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';

export const balanceSchema = z.object({
  available: z.int().describe('Credits that can be spent now.'),
  held: z.int().describe('Set aside for open jobs, and returned if they fail.'),
  spent: z.int(),
});
export type Balance = z.infer<typeof balanceSchema>;

export const getBalanceContract = defineContract({
  name: 'get_balance',
  title: 'Read the balance',
  description: "Reads the workspace's credits: available, held for open jobs, and spent. Free.",
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({}),
  output: balanceSchema,
});
