import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { providerSchema } from '@/lib/providers/model.contract';

export const setProviderConcurrencyContract = defineContract({
  name: 'set_provider_concurrency',
  title: 'Limit a provider’s jobs',
  description:
    'Lowers how many jobs a provider has at once, over all processes. Jobs that it already has go on.',
  scope: 'admin',
  input: z.strictObject({
    provider: providerSchema,
    concurrency: z
      .int()
      .min(1)
      .optional()
      .describe('At most FLOW_STUDIO_CONCURRENCY, which holds again if this is left out.'),
  }),
  output: z.object({}),
});
