import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { nameSchema } from '@/lib/platform/fields.contract';

export const changeNameContract = defineContract({
  name: 'change_name',
  title: 'Change your name',
  description: 'Sets the name that others see, in every workspace.',
  scope: 'read',
  personOnly: true,
  input: z.strictObject({ name: nameSchema }),
  output: z.object({}),
});
