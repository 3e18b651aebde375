import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';
import { jobSchema, workSchema } from '../job.contract';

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

export const dismissJobContract = defineContract({
  name: 'dismiss_job',
  title: 'Dismiss a failure',
  description: 'Takes a failed job off the list of what needs attention. It can still be retried.',
  scope: 'write',
  input: z.strictObject({ job_id: idSchema }),
  output: jobSchema,
});

export const giveUpJobContract = defineContract({
  name: 'give_up_job',
  title: 'Give up on a job',
  description:
    'Ends a submitted or ambiguous job before its deadline, as outcome_unknown, after asking the provider once more. Its credits return, and the operator bears whatever the provider bills. A picture that still arrives is free.',
  scope: 'admin',
  input: z.strictObject({
    job_id: idSchema,
    workspaceId: idSchema.optional().describe("Default: the caller's."),
  }),
  output: jobSchema,
});
