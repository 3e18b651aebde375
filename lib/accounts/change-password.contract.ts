import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { newPasswordSchema, textUpTo } from '@/lib/platform/fields.contract';
import { MAX_PASSWORD_LENGTH } from '@/lib/platform/limits';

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
