import { z } from 'zod';
import {
  jobErrorSchema,
  jobSchema,
  maxCreditsField,
  workStatusSchema,
} from '@/lib/jobs/job.contract';
import { BUYS, defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import {
  labelSchema,
  pageInput,
  pageOutput,
  waitSecondsSchema,
} from '@/lib/platform/fields.contract';
import {
  aspectRatioField,
  modelField,
  picturesSchema,
  promptSchema,
  seriesIdField,
} from '../picture-fields.contract';

const MAX_TASKS = 20;

export const threadFields = {
  checkpointer: labelSchema.describe('Your name for a group of threads.'),
  thread_id: labelSchema.describe('Your name for this run. Keep it to resume.'),
};

export const batchWaitField = waitSecondsSchema
  .optional()
  .describe('Default: 45 over MCP, 240 over REST.');

const taskSchema = z.strictObject({
  task_id: labelSchema.describe('Your name for it.'),
  operation: z.enum(['generate', 'edit']).default('generate'),
  prompt: promptSchema,
  model: modelField,
  images: picturesSchema
    .default([])
    .describe('For an edit the first is changed; the others are references.'),
  aspectRatio: aspectRatioField,
  size: z
    .string()
    .regex(/^\d{1,5}x\d{1,5}$/, 'must be a size such as 1024x1024')
    .optional()
    .describe("One of the model's, as 1024x1024."),
});

const batchInput = z.strictObject({
  ...threadFields,
  tasks: z.array(taskSchema).min(1, 'must hold at least one task').max(MAX_TASKS),
  max_concurrency: z.int().min(1).max(MAX_TASKS).default(5),
  seriesId: seriesIdField,
  maxCredits: maxCreditsField,
});
export type BatchInput = z.infer<typeof batchInput>;

export const batchSchema = z.object({
  status: workStatusSchema,
  tasks: z.array(
    z.object({
      task_id: z.string(),
      reused: z.boolean().describe('It existed before this call, which bought nothing for it.'),
      job: jobSchema,
      error: jobErrorSchema.optional(),
    }),
  ),
  note: z.string(),
  next_tool: z.string().describe('The tool to call next; empty when nothing is left to do.'),
  thread_id: z.string(),
  checkpointer: z.string(),
});
export type Batch = z.infer<typeof batchSchema>;

const RULES =
  'Each new task costs credits (list_models), only for a stored picture; all are admitted or none. checkpointer, thread_id and task_id name a task for good: a repeat never sends or charges again, even after a failure, and other input is request_conflict. A failure undoes no other task. It changes no series.';

export const runImageBatchContract = defineContract({
  name: 'run_image_batch',
  title: 'Run a batch of pictures',
  description: `Generates or edits 1 to 20 pictures, and waits until every file is stored and verified. ${RULES} After a time-out, call the free get_image_batch; then follow note and next_tool.`,
  scope: 'generate',
  mcp: { ...BUYS, idempotent: true },
  input: batchInput.extend({ waitSeconds: batchWaitField }),
  output: batchSchema,
});

export const submitImageBatchContract = defineContract({
  name: 'submit_image_batch',
  title: 'Start a batch of pictures',
  description: `Starts 1 to 20 pictures and returns at once; fetch them with the free get_image_batch. ${RULES} After a time-out, repeat this call.`,
  scope: 'generate',
  mcp: { ...BUYS, idempotent: true },
  input: batchInput,
  output: batchSchema,
});

export const getImageBatchContract = defineContract({
  name: 'get_image_batch',
  title: 'Read a batch',
  description:
    'Waits for the tasks of a thread that run_image_batch or submit_image_batch started, and verifies each stored file. Free. Call it after a time-out or a restart, then follow note and next_tool.',
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({ ...threadFields, waitSeconds: batchWaitField, ...pageInput }),
  output: batchSchema.extend(pageOutput),
});
