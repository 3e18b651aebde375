import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';

export const removeWebhookContract = defineContract({
  name: 'remove_webhook',
  title: 'Remove the webhook',
  description: 'Stops posting budget warnings, and drops those that have not been delivered.',
  scope: 'admin',
  input: z.strictObject({}),
  output: z.object({}),
});
