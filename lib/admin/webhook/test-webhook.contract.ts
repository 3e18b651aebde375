import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';

export const testWebhookContract = defineContract({
  name: 'test_webhook',
  title: 'Test the webhook',
  description: 'Posts one signed message of the type webhook.test, and says how that went.',
  scope: 'admin',
  input: z.strictObject({}),
  output: z.object({ ok: z.boolean(), problem: z.string().optional() }),
});
