import { z } from 'zod';
import { budgetSchema, limitFields } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, workspaceIdField } from '@/lib/platform/fields.contract';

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

export const setBudgetContract = defineContract({
  name: 'set_budget',
  title: 'Set a budget',
  description:
    'Sets a hard ceiling for a key, a member (with their keys) or a series; with none of these, for the workspace. Setting the same target and period again changes the limit, which may be below current use. A new budget counts what was bought earlier in its period.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({
    keyId: idSchema.optional(),
    userId: idSchema.optional(),
    flowId: idSchema.optional(),
    ...limitFields,
    workspaceId: idSchema
      .optional()
      .describe("Default: that of the key or the series, else the caller's."),
  }),
  output: z.object({ budgetId: z.string() }),
});

export const removeBudgetContract = defineContract({
  name: 'remove_budget',
  title: 'Remove a budget',
  description: 'Lifts a budget, and closes the requests that wait for more of it. Safe to repeat.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ budgetId: idSchema }),
  output: z.object({ budgetId: z.string() }),
});

export const setFailureAllowanceContract = defineContract({
  name: 'set_failure_allowance',
  title: 'Set the failure allowance',
  description:
    "Sets how many credits' worth of failures that a provider may still bill (write-offs, moderation refusals) each person of a workspace may cause in a UTC day, with all of their keys. It starts at 200. A lower budget or wallet bounds it further.",
  scope: 'admin',
  input: z.strictObject({ limitCredits: limitFields.limitCredits, workspaceId: workspaceIdField }),
  output: z.object({ limitCredits: z.int() }),
});
