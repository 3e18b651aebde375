import { z } from 'zod';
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
