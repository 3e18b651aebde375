import { z } from 'zod';
import { imageUriSchema, subjectSchema } from '@/lib/assets/image.contract';
import { maxCreditsField, workSchema } from '@/lib/jobs/job.contract';
import { BUYS, defineContract } from '@/lib/platform/define-operation';
import {
  DEFAULT_WAIT_SECONDS,
  descriptionSchema,
  idSchema,
  waitSecondsSchema,
} from '@/lib/platform/fields.contract';
import { MAX_CANDIDATES } from '@/lib/rules/limits';
import {
  modelField,
  picturesSchema,
  promptSchema,
  requestIdField,
} from '../picture-fields.contract';

export const createCandidatesContract = defineContract({
  name: 'create_candidates',
  title: 'Draw candidates',
  description:
    "Buys numbered candidates for a character, outfit, turnaround, expression sheet, location, prop, the series' style or a shot's frame, and waits for them. Each costs the model's price with its input (list_models), charged only for a stored picture; all are admitted or none. The subject's source pictures, the kept face and the style reference are sent along; for a shot, the kept references of all that is in it. It never changes the series: choose with review_candidates. If jobs are still open, call the free get_work. After a time-out, repeat this call with the same requestId, which never charges twice.",
  scope: 'generate',
  mcp: BUYS,
  input: z.strictObject({
    seriesId: idSchema.describe('A flowId from list_flows.'),
    subject: subjectSchema.describe(
      'By id or name, from get_flow; a shot by id, from get_episode. A view needs a kept picture.',
    ),
    count: z.int().min(1).max(MAX_CANDIDATES).default(1).describe('How many, from each model.'),
    instruction: descriptionSchema.optional().describe('Added to the prompt.'),
    prompt: promptSchema
      .optional()
      .describe('Replaces the prompt that list_candidates shows as nextDrawing.'),
    like: imageUriSchema.optional().describe('The image.uri of a candidate to draw more like.'),
    references: picturesSchema.default([]).describe('Further pictures to send.'),
    model: modelField,
    models: z
      .array(idSchema)
      .min(1)
      .max(MAX_CANDIDATES)
      .optional()
      .describe(`Instead of model: several to compare. At most ${MAX_CANDIDATES} pictures in all.`),
    maxCredits: maxCreditsField,
    requestId: requestIdField,
    waitSeconds: waitSecondsSchema.default(DEFAULT_WAIT_SECONDS),
  }),
  output: workSchema,
});
