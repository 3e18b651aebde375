import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';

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
