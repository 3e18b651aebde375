import { z } from 'zod';
import { budgetRequestSchema, requestStatusSchema } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, pageInput, pageOutput } from '@/lib/platform/fields.contract';

export const listBudgetRequestsContract = defineContract({
  name: 'list_budget_requests',
  title: 'List requests for more',
  description:
    "Lists requests for more credits, newest first. An owner sees the workspace's; an administrator sees every workspace's unless one is named.",
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({
    status: requestStatusSchema.optional(),
    workspaceId: idSchema.optional(),
    ...pageInput,
  }),
  output: z.object({
    requests: z.array(budgetRequestSchema.extend({ workspaceName: z.string() })),
    ...pageOutput,
  }),
});
