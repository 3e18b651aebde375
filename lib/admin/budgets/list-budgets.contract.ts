import { z } from 'zod';
import { budgetSchema } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { workspaceIdField } from '@/lib/platform/fields.contract';

export const listBudgetsContract = defineContract({
  name: 'list_budgets',
  title: 'List budgets',
  description:
    'Lists all budgets of a workspace with their use in the current period. get_balance shows a caller their own.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ workspaceId: workspaceIdField }),
  output: z.object({ budgets: z.array(budgetSchema), failureAllowanceCredits: z.int() }),
});
