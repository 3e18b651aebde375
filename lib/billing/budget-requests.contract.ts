import { z } from 'zod';
import {
  budgetRequestSchema,
  budgetSchema,
  requestStatusSchema,
} from '@/lib/credits/budget.contract';
import { balanceSchema } from '@/lib/credits/get-balance.contract';
import { defineContract } from '@/lib/platform/define-operation';
import {
  creditsSchema,
  idSchema,
  pageInput,
  pageOutput,
  reasonSchema,
} from '@/lib/platform/fields.contract';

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

export const decideBudgetRequestContract = defineContract({
  name: 'decide_budget_request',
  title: 'Answer a request for more',
  description:
    'Approves or declines a request. For a budget, an approval adds the credits to its current period only, and an owner can give it. For the wallet it is a grant, which takes an administrator. It applies once: the same answer again changes nothing.',
  scope: 'read',
  personOnly: true,
  input: z.strictObject({
    approvalId: idSchema,
    decision: z.enum(['approve', 'decline']),
    credits: creditsSchema.optional().describe('Default: as many as were asked for.'),
    answer: reasonSchema.optional().describe('A note that the asker sees.'),
  }),
  output: budgetRequestSchema,
});
