import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { requestIdSchema } from '@/lib/platform/fields.contract';
import { flowSchema } from './flow.contract';

export const addSampleSeriesContract = defineContract({
  name: 'add_sample_series',
  title: 'Add the sample series',
  description: 'Adds a small series with a described cast, ready to draw. Free.',
  scope: 'write',
  input: z.strictObject({
    requestId: requestIdSchema.optional().describe('The same id again adds no second copy.'),
  }),
  output: flowSchema,
});
