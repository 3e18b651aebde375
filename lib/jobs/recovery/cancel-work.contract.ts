import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';
import { workSchema } from '../job.contract';

export const cancelWorkContract = defineContract({
  name: 'cancel_work',
  title: 'Cancel a request',
  description:
    'Cancels the jobs of one request that are still queued, and returns their credits. Free. A provider that has a job is asked to stop, if it can be; a picture that still arrives is stored and charged. Safe to repeat after a time-out.',
  scope: 'generate',
  mcp: { readOnly: false, destructive: true, idempotent: true, openWorld: true },
  input: z.strictObject({ workId: idSchema.describe('From any of its jobs.') }),
  output: workSchema,
});
