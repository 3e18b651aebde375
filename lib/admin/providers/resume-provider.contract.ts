import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { providerSchema } from '@/lib/providers/model.contract';

export const resumeProviderContract = defineContract({
  name: 'resume_provider',
  title: 'Resume a provider',
  description:
    'Ends a provider’s pause, whether automatic or by hand, so that its queued jobs are sent.',
  scope: 'admin',
  input: z.strictObject({ provider: providerSchema }),
  output: z.object({ wasPaused: z.boolean() }),
});
