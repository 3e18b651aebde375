import { z } from 'zod';
import { limitFields } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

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
