import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { nameSchema, newPasswordSchema, textUpTo } from '@/lib/platform/fields.contract';
import { MAX_PASSWORD_LENGTH } from '@/lib/rules/limits';

export const changeNameContract = defineContract({
  name: 'change_name',
  title: 'Change your name',
  description: 'Sets the name that others see, in every workspace.',
  scope: 'read',
  personOnly: true,
  input: z.strictObject({ name: nameSchema }),
  output: z.object({}),
});

export const changePasswordContract = defineContract({
  name: 'change_password',
  title: 'Change the password',
  description: 'Sets a new password, and signs the person out everywhere else.',
  scope: 'read',
  personOnly: true,
  input: z.strictObject({
    currentPassword: textUpTo(MAX_PASSWORD_LENGTH),
    newPassword: newPasswordSchema,
  }),
  output: z.object({}),
});
