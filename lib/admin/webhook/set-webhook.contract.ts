import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { addressSchema } from '@/lib/platform/fields.contract';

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
