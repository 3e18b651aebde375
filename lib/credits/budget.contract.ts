import { z } from 'zod';
import { timeSchema } from '@/lib/platform/fields.contract';
import { MAX_WALLET_CREDITS } from '@/lib/rules/limits';

const periodSchema = z.enum(['day', 'week', 'month', 'total']);
export type Period = z.infer<typeof periodSchema>;

export const limitFields = {
  period: periodSchema.describe('In UTC. A week starts on Monday.'),
  limitCredits: z.int().min(0).max(MAX_WALLET_CREDITS),
};

export const budgetSchema = z.object({
  budgetId: z.string(),
  kind: z.enum(['workspace', 'member', 'key', 'series']),
  name: z.string().describe('Of the workspace, the member, the key or the series.'),
  userId: z.string().optional(),
  keyId: z.string().optional(),
  flowId: z.string().optional(),
  period: periodSchema,
  limitCredits: z.int(),
  extraCredits: z.int().describe('Approved on top of the limit, for this period only.'),
  usedCredits: z.int().describe('Spent or held in this period.'),
  heldCredits: z.int(),
  availableCredits: z.int(),
  failedCredits: z
    .int()
    .optional()
    .describe('Failures that a provider may bill. They must fit the limit too.'),
  resetsAt: timeSchema.optional(),
  warning: z.int().optional().describe('80 or 100, once that percentage is used.'),
});
export type Budget = z.infer<typeof budgetSchema>;

export const failureAllowanceSchema = z.object({
  limitCredits: z.int(),
  usedCredits: z.int(),
  resetsAt: timeSchema,
});
export type FailureAllowance = z.infer<typeof failureAllowanceSchema>;

/** Stands for the workspace's wallet where a request takes a budgetId. */
export const WALLET = 'wallet';

export const requestStatusSchema = z.enum(['pending', 'approved', 'declined']);

export const budgetRequestSchema = z.object({
  approvalId: z.string(),
  status: requestStatusSchema,
  approveUrl: z.string().describe('The page on which a person answers it.'),
  credits: z.int(),
  reason: z.string(),
  budgetId: z
    .string()
    .optional()
    .describe("Absent when it asks for credits in the workspace's wallet."),
  requestedBy: z.string(),
  workspaceId: z.string(),
  createdAt: timeSchema,
  approvedCredits: z.int().optional(),
  answer: z.string().optional(),
  decidedBy: z.string().optional(),
  decidedAt: timeSchema.optional(),
});
export type BudgetRequest = z.infer<typeof budgetRequestSchema>;
