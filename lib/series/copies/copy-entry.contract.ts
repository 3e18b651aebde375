import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, nameSchema, requestIdSchema } from '@/lib/platform/fields.contract';

export const copyEntryContract = defineContract({
  name: 'copy_entry',
  title: 'Copy a character to another series',
  description:
    'Copies a character, a location or a prop to another series, with its outfits, kept pictures, sources, candidates and comments. The copy is not locked, and no file is copied. Free.',
  scope: 'write',
  input: z.strictObject({
    flowId: idSchema.describe('The series that it is in. It may be archived.'),
    id: idSchema.describe('The character, location or prop, from get_flow.'),
    toFlowId: idSchema.describe('The series to copy it to.'),
    name: nameSchema
      .optional()
      .describe('Must be free there. Default: its own name, numbered if that is taken.'),
    requestId: requestIdSchema.optional().describe('The same id again makes no second copy.'),
  }),
  output: z.object({
    flowId: z.string().describe('The series that it was copied to.'),
    version: z.int(),
    id: z.string().describe("The copy's."),
    name: z.string(),
  }),
});
