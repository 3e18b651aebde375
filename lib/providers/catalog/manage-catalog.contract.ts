import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';
import { modelSchema } from './model.contract';

export const listCatalogContract = defineContract({
  name: 'list_catalog',
  title: 'Read the model catalog',
  description:
    'Lists every entry of the model catalog in full, in order of preference, also those that cannot be used.',
  scope: 'admin',
  input: z.strictObject({}),
  output: z.object({
    catalogVersion: z.int(),
    entries: z.array(
      z.object({
        id: z.string(),
        definition: z.unknown().describe('The fields of save_model.'),
        edited: z.boolean().describe('New releases leave it alone.'),
        problem: z.string().optional().describe('Why it cannot be used.'),
      }),
    ),
  }),
});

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

export const removeModelContract = defineContract({
  name: 'remove_model',
  title: 'Remove a model',
  description:
    'Takes a model out of the catalog. Its open jobs go on, and save_model with its id brings it back.',
  scope: 'admin',
  input: z.strictObject({ id: idSchema }),
  output: z.object({ catalogVersion: z.int() }),
});
