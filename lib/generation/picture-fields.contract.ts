import { z } from 'zod';
import { imageUriSchema } from '@/lib/assets/image.contract';
import {
  idSchema,
  requestIdSchema,
  textUpTo,
  waitSecondsSchema,
} from '@/lib/platform/fields.contract';
import { MAX_PROMPT_LENGTH } from '@/lib/rules/limits';

/** Above every model's own limit, so that the error for too many can name that limit. */
export const MAX_LISTED_PICTURES = 100;

export const promptSchema = textUpTo(MAX_PROMPT_LENGTH).refine(
  (text) => text.trim() !== '',
  'must not be blank',
);
export const picturesSchema = z.array(imageUriSchema).max(MAX_LISTED_PICTURES);

export const aspectRatioField = z
  .string()
  .regex(/^\d{1,2}:\d{1,2}$/, 'must be a ratio such as 16:9')
  .optional()
  .describe("One of the model's. Default: the series', else 1:1.");

export const modelField = idSchema.optional().describe('From list_models.');
export const seriesIdField = idSchema
  .optional()
  .describe("Whose budget pays, from list_flows. Default: its pictures'.");
export const requestIdField = requestIdSchema.optional().describe('Make one up for each purchase.');

export const waitField = waitSecondsSchema
  .optional()
  .describe('Default: 45 on a sync model, else 0.');
