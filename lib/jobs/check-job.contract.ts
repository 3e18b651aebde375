import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { idSchema, waitSecondsSchema } from '@/lib/platform/fields.contract';
import { jobSchema } from './job.contract';

export const checkJobContract = defineContract({
  name: 'check_job',
  title: 'Check a job',
  description:
    'Reads one job, with its picture once that is stored. Free, and it starts nothing. Call it after generate_image or edit_image returned an open job; with waitSeconds it waits for the picture, so there is no need to poll fast.',
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    job_id: idSchema.describe('The j_… id from a purchase or from list_jobs.'),
    waitSeconds: waitSecondsSchema.default(0),
  }),
  output: jobSchema,
});
