import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, nameSchema, requestIdSchema } from '@/lib/platform/fields.contract';
import { flowSchema } from '../flow.contract';

export const duplicateFlowContract = defineContract({
  name: 'duplicate_flow',
  title: 'Duplicate a series',
  description:
    'Makes a new series with the same settings, entries, kept pictures, candidates and comments. Its history starts afresh, and no file is copied. Free.',
  scope: 'write',
  input: z.strictObject({
    flowId: idSchema.describe('The series to copy. It may be archived.'),
    name: nameSchema.optional().describe('Default: its name, with "(copy)".'),
    requestId: requestIdSchema.optional().describe('The same id again makes no second copy.'),
  }),
  output: flowSchema,
});
