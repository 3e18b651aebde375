import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

export const setAdministratorContract = defineContract({
  name: 'set_administrator',
  title: 'Make or unmake an administrator',
  description:
    'An administrator runs the installation and is an owner of every workspace. Someone who stops being one keeps the roles that they have as a member. The last administrator always stays.',
  scope: 'admin',
  personOnly: true,
  input: z.strictObject({ userId: idSchema, isAdministrator: z.boolean() }),
  output: z.object({ userId: z.string(), isAdministrator: z.boolean() }),
});
