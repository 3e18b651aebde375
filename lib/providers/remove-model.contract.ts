import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

export const removeModelContract = defineContract({
  name: 'remove_model',
  title: 'Remove a model',
  description:
    'Takes a model out of the catalog. Its open jobs go on, and save_model with its id brings it back.',
  scope: 'admin',
  input: z.strictObject({ id: idSchema }),
  output: z.object({ catalogVersion: z.int() }),
});
