import { z } from 'zod';
import { imageSchema, subjectSchema } from '@/lib/assets/image.contract';
import { jobSchema } from '@/lib/jobs/job.contract';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import {
  idSchema,
  nameSchema,
  pageInput,
  pageOutput,
  timeSchema,
} from '@/lib/platform/fields.contract';

const candidateSchema = z.object({
  number: z.int().describe('Counts from 1 for each subject, and never changes.'),
  subject: subjectSchema,
  image: imageSchema,
  kept: z.boolean().describe("It is the subject's reference in the series now."),
  jobId: z.string().optional(),
  model: z.string().optional(),
  createdAt: timeSchema,
});
export type Candidate = z.infer<typeof candidateSchema>;

export const listCandidatesContract = defineContract({
  name: 'list_candidates',
  title: 'List candidates',
  description:
    "Lists the pictures drawn for a series, newest first, and the jobs that have not delivered one. Free. Look here before buying another. To keep a candidate, pass its image.uri to save_flow as the character's or the outfit's referenceImageUri.",
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    seriesId: idSchema.describe('A flowId from list_flows.'),
    name: nameSchema.optional().describe("Only this character's, in any outfit."),
    subject: subjectSchema
      .optional()
      .describe('Only this subject, by id or name; every outfit unless one is given.'),
    workId: idSchema.optional().describe('Only those of one request.'),
    ...pageInput,
  }),
  output: z.object({
    candidates: z.array(candidateSchema),
    jobs: z
      .array(jobSchema)
      .describe('On the first page: open jobs, and failures of the last hour.'),
    ...pageOutput,
  }),
});
