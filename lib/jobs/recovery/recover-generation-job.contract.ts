import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, labelSchema } from '@/lib/platform/fields.contract';
import { jobSchema, jobStatusSchema, maxCreditsField } from '../job.contract';
import { recoverySchema } from './inspect-generation-job.contract';

export const recoverGenerationJobContract = defineContract({
  name: 'recover_generation_job',
  // A dotted name in the tool list would hide every tool in some clients.
  alias: 'native.recover_generation_job',
  title: 'Recover a job',
  description:
    'Takes one of the actions that inspect_generation_job listed for a job; call that first, and copy its values. observe asks the provider now, resume_apply delivers a result that exists already, and cancel stops the job: these are free. retry buys a new job, costs the listed priceCredits and returns at once; follow it with check_job. An ambiguous job can never be retried. It changes no series. After a time-out, repeat it: the same request_key never buys twice.',
  scope: 'generate',
  mcp: { readOnly: false, destructive: true, idempotent: true, openWorld: true },
  unsupported: { publication_proposal_id: 'the studio publishes nothing' },
  input: z.strictObject({
    work_id: idSchema.describe("From the inspection's job.workId."),
    arguments: z.strictObject({
      job_id: idSchema,
      operation: recoverySchema,
      expected_status: jobStatusSchema.describe("The job's status when you inspected it."),
      expected_version: z.int().describe("The job's version when you inspected it."),
    }),
    expected_catalog_version: z.int().describe('The catalogVersion of the inspection.'),
    read_skills: z
      .array(labelSchema)
      .max(20)
      .describe('The skills of the inspection, once you have read its guide.'),
    request_key: labelSchema.describe('Your id for this decision.'),
    maxCredits: maxCreditsField,
  }),
  output: z.object({ job: jobSchema.describe('For a retry, the new job.') }),
});
