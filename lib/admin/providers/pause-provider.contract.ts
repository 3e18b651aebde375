import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { reasonSchema } from '@/lib/platform/fields.contract';
import { providerSchema } from '@/lib/providers/model.contract';

export const pauseProviderContract = defineContract({
  name: 'pause_provider',
  title: 'Pause a provider',
  description:
    'Sends no further job to a provider until resume_provider. Jobs that it already has go on; the others wait in the queue, for up to six hours.',
  scope: 'admin',
  input: z.strictObject({
    provider: providerSchema,
    reason: reasonSchema.optional().describe('Shown to every member and agent.'),
  }),
  output: z.object({}),
});
