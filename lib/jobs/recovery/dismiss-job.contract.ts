import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';
import { jobSchema } from '../job.contract';

export const dismissJobContract = defineContract({
  name: 'dismiss_job',
  title: 'Dismiss a failure',
  description: 'Takes a failed job off the list of what needs attention. It can still be retried.',
  scope: 'write',
  input: z.strictObject({ job_id: idSchema }),
  output: jobSchema,
});
