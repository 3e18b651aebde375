import { z } from 'zod';
import { jobSchema, maxCreditsField } from '@/lib/jobs/job.contract';
import { BUYS, defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import {
  DEFAULT_WAIT_SECONDS,
  idSchema,
  nameSchema,
  requestIdSchema,
  waitSecondsSchema,
} from '@/lib/platform/fields.contract';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import { modelField, requestIdField } from './picture-fields.contract';

export const characterReferenceSchema = z.object({
  name: z.string(),
  outfit: z.string(),
  referenceUri: z.string().optional().describe('Absent until the picture is there.'),
  previewUrl: z.string().optional(),
  requestId: z.string(),
  job: jobSchema,
});
export type CharacterReference = z.infer<typeof characterReferenceSchema>;

export const createCharacterReferenceContract = defineContract({
  name: 'create_character_reference',
  title: 'Draw a character reference',
  description:
    'Buys one reference candidate for a character of a series, and waits for it. It costs credits (list_models), only for a stored picture. The character needs a visualDescription (get_flow, save_flow). It never changes the series: to keep the picture, call save_flow with the arguments in job.next. If the job is open or the call times out, call the free get_job_status with the requestId. The same requestId never charges twice.',
  scope: 'generate',
  mcp: BUYS,
  input: z.strictObject({
    seriesId: idSchema.describe('From list_flows.'),
    name: nameSchema.describe("The character's."),
    outfit: nameSchema
      .default(EVERYDAY)
      .describe(
        "everyday, spacesuit (needs the series' spacesuitDesign), or one of the character's outfits.",
      ),
    maxCredits: maxCreditsField,
    requestId: requestIdField,
    model: modelField,
    waitSeconds: waitSecondsSchema.default(DEFAULT_WAIT_SECONDS),
  }),
  output: characterReferenceSchema,
});

export const getJobStatusContract = defineContract({
  name: 'get_job_status',
  title: 'Check a character reference',
  description:
    'Reads the result of create_character_reference. Free. Call it after a time-out, or while job.status is still open.',
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    kind: z.enum(['character_reference']),
    requestId: requestIdSchema.describe('From create_character_reference.'),
    waitSeconds: waitSecondsSchema.default(0),
  }),
  output: characterReferenceSchema,
});
