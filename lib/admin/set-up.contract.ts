import { z } from 'zod';
import { nameSchema, textUpTo } from '@/lib/platform/fields.contract';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/lib/platform/limits';

export const administratorSchema = z.strictObject({
  name: nameSchema.optional(),
  email: textUpTo(254).trim().regex(z.regexes.html5Email, 'must be an e-mail address'),
  password: textUpTo(MAX_PASSWORD_LENGTH).min(
    MIN_PASSWORD_LENGTH,
    `must have at least ${MIN_PASSWORD_LENGTH} characters`,
  ),
});
export type NewAdministrator = z.infer<typeof administratorSchema>;

/** The body of POST /api/setup. */
export const setUpSchema = administratorSchema.extend({ token: textUpTo(200) });
