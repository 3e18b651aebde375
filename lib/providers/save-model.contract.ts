import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { modelSchema } from './model.contract';

export const saveModelContract = defineContract({
  name: 'save_model',
  title: 'Add or change a model',
  description:
    'Changes the given fields of a catalog entry, or adds one. A change raises catalogVersion; jobs that exist keep the price that they were admitted at. New releases leave an edited entry alone.',
  scope: 'admin',
  input: z.strictObject({
    ...modelSchema.partial().shape,
    id: modelSchema.shape.id,
    // Without its default, which would overwrite the stored value.
    takesMask: modelSchema.shape.takesMask.unwrap().optional(),
    copyOf: modelSchema.shape.id
      .optional()
      .describe('For a new entry: the one whose fields it starts from.'),
    makeDefault: z
      .boolean()
      .optional()
      .describe("Puts it first, which makes it the studio's default."),
  }),
  output: z.object({ catalogVersion: z.int() }),
});
