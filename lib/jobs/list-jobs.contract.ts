import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { idSchema, pageInput, pageOutput } from '@/lib/platform/fields.contract';
import { jobSchema, jobStatusSchema } from './job.contract';

export const listJobsContract = defineContract({
  name: 'list_jobs',
  title: 'List jobs',
  description:
    "Lists the workspace's paid jobs, newest first. Free. Use it to find a job whose id was lost, before buying the picture again.",
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    status: z
      .enum([...jobStatusSchema.options, 'open', 'needs_attention'])
      .optional()
      .describe(
        'open is every status that is not final. needs_attention is what is stuck, or failed and not dealt with.',
      ),
    seriesId: idSchema.optional().describe('From list_flows.'),
    workId: idSchema.optional().describe('From any of its jobs.'),
    ...pageInput,
  }),
  output: z.object({ jobs: z.array(jobSchema), ...pageOutput }),
});
