import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { idSchema, waitSecondsSchema } from '@/lib/platform/fields.contract';
import { workSchema } from './job.contract';

export const getWorkContract = defineContract({
  name: 'get_work',
  title: 'Read a request',
  description:
    'Reads all the jobs that one request bought, with their pictures. Free, and it starts nothing. Call it with waitSeconds after run_plan or create_candidates, until status is no longer in_progress.',
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    workId: idSchema.describe('From any of its jobs.'),
    waitSeconds: waitSecondsSchema.default(0),
  }),
  output: workSchema,
});
