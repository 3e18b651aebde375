import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { reasonSchema } from '@/lib/platform/fields.contract';
import { accountFields } from '@/lib/providers/catalog/model.contract';

export const pauseProviderContract = defineContract({
  name: 'pause_provider',
  title: 'Pause a provider',
  description:
    'Sends no further job to a provider until resume_provider. Jobs that it already has go on; the others wait in the queue, for up to six hours.',
  scope: 'admin',
  input: z.strictObject({
    ...accountFields,
    reason: reasonSchema.optional().describe('Shown to every member and agent.'),
  }),
  output: z.object({}),
});

export const resumeProviderContract = defineContract({
  name: 'resume_provider',
  title: 'Resume a provider',
  description:
    'Ends a provider’s pause, whether automatic or by hand, so that its queued jobs are sent.',
  scope: 'admin',
  input: z.strictObject({ ...accountFields }),
  output: z.object({ wasPaused: z.boolean() }),
});

export const setProviderConcurrencyContract = defineContract({
  name: 'set_provider_concurrency',
  title: 'Limit a provider’s jobs',
  description:
    'Lowers how many jobs of each kind a provider has at once, over all processes. Jobs that it already has go on.',
  scope: 'admin',
  input: z.strictObject({
    ...accountFields,
    concurrency: z
      .int()
      .min(1)
      .optional()
      .describe('At most FLOW_STUDIO_CONCURRENCY, which holds again if this is left out.'),
  }),
  output: z.object({}),
});
