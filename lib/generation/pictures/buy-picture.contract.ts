import { z } from 'zod';
import { imageUriSchema } from '@/lib/assets/image.contract';
import { jobSchema, maxCreditsField } from '@/lib/jobs/job.contract';
import { BUYS, defineContract } from '@/lib/platform/define-operation';
import {
  aspectRatioField,
  modelField,
  picturesSchema,
  promptSchema,
  requestIdField,
  seriesIdField,
  waitField,
} from '../picture-fields.contract';

export const generateImageContract = defineContract({
  name: 'generate_image',
  title: 'Generate a picture',
  description:
    "Buys one picture from a prompt, which is sent exactly as given, with any reference pictures. It costs credits (list_models), only for a stored picture. If the job is still open, as on an async model, call the free check_job. After a time-out, repeat it: the same requestId never charges twice. It changes no series; for a character's reference use create_character_reference.",
  scope: 'generate',
  mcp: BUYS,
  input: z.strictObject({
    prompt: promptSchema,
    model: modelField,
    aspectRatio: aspectRatioField,
    references: picturesSchema
      .default([])
      .describe('From upload_image, a job or list_candidates. All are sent, in order.'),
    seriesId: seriesIdField,
    maxCredits: maxCreditsField,
    requestId: requestIdField,
    waitSeconds: waitField,
  }),
  output: jobSchema,
});

export const editImageContract = defineContract({
  name: 'edit_image',
  title: 'Edit a picture',
  description:
    "Buys a changed copy of a stored picture, in the model's nearest shape; the original stays. It costs credits (list_models), only for a stored picture. An edit of a candidate is a new candidate of the same subject, and is not kept until save_flow. If the job is still open, as on an async model, call the free check_job. After a time-out, repeat it: the same requestId never charges twice.",
  scope: 'generate',
  mcp: BUYS,
  input: z.strictObject({
    image: imageUriSchema.describe('From upload_image, a job or list_candidates.'),
    instruction: promptSchema.describe('What to change. It is sent exactly as given.'),
    mask: imageUriSchema
      .optional()
      .describe(
        'A PNG of the same size: transparent where the change may go, or else white on black. Needs a model with takesMask.',
      ),
    model: modelField,
    references: picturesSchema
      .default([])
      .describe('Further pictures. With the one to edit, they count against maxReferences.'),
    seriesId: seriesIdField.describe("From list_flows. Default: the picture's own series."),
    maxCredits: maxCreditsField,
    requestId: requestIdField,
    waitSeconds: waitField,
  }),
  output: jobSchema,
});
