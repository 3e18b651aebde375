import { z } from 'zod';
import { budgetSchema } from '@/lib/credits/budget.contract';
import { defineContract } from '@/lib/platform/define-operation';
import { addressSchema, timeSchema } from '@/lib/platform/fields.contract';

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

export const setWebhookContract = defineContract({
  name: 'set_webhook',
  title: 'Set the webhook',
  description:
    'Has a signed message posted to this address whenever a budget of any workspace reaches 80% or 100%. Each call makes a new signing secret.',
  scope: 'admin',
  input: z.strictObject({ url: addressSchema }),
  output: z.object({
    signingSecret: z.string().describe('For a Standard Webhooks library. It is shown only once.'),
  }),
});

export const removeWebhookContract = defineContract({
  name: 'remove_webhook',
  title: 'Remove the webhook',
  description: 'Stops posting budget warnings, and drops those that have not been delivered.',
  scope: 'admin',
  input: z.strictObject({}),
  output: z.object({}),
});

export const testWebhookContract = defineContract({
  name: 'test_webhook',
  title: 'Test the webhook',
  description: 'Posts one signed message of the type webhook.test, and says how that went.',
  scope: 'admin',
  input: z.strictObject({}),
  output: z.object({ ok: z.boolean(), problem: z.string().optional() }),
});
