import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { requestIdSchema, waitSecondsSchema } from '@/lib/platform/fields.contract';
import { characterReferenceSchema } from './create-character-reference.contract';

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
