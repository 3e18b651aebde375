import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

export const removeBudgetContract = defineContract({
  name: 'remove_budget',
  title: 'Remove a budget',
  description: 'Lifts a budget, and closes the requests that wait for more of it. Safe to repeat.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ budgetId: idSchema }),
  output: z.object({ budgetId: z.string() }),
});
