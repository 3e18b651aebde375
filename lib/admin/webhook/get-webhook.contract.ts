import { z } from 'zod';
import { budgetSchema } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { timeSchema } from '@/lib/platform/fields.contract';

export const getWebhookContract = defineContract({
  name: 'get_webhook',
  title: 'Read the webhook',
  description: "Returns the webhook's address and its latest deliveries, but not its secret.",
  scope: 'admin',
  input: z.strictObject({}),
  output: z.object({
    url: z.string().optional(),
    secretUnreadable: z
      .boolean()
      .describe("The studio's secret has changed, so the webhook must be set again."),
    deliveries: z.array(
      z.object({
        alertId: z.string(),
        percent: z.int(),
        budget: budgetSchema,
        createdAt: timeSchema,
        attempts: z.int(),
        deliveredAt: timeSchema.optional(),
        nextAttemptAt: timeSchema.optional().describe('Absent once delivered or given up on.'),
        lastError: z.string().optional(),
      }),
    ),
  }),
});
