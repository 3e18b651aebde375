import { z } from 'zod';
import {
  emailSchema,
  nameSchema,
  newPasswordSchema,
  textUpTo,
} from '@/lib/platform/fields.contract';

const administratorSchema = z.strictObject({
  name: nameSchema.optional(),
  email: emailSchema,
  password: newPasswordSchema,
});
export type NewAdministrator = z.infer<typeof administratorSchema>;

/** The body of POST /api/setup. */
export const setUpSchema = administratorSchema.extend({
  token: textUpTo(200),
  /** Without it, the first usable model stays the default. */
  defaultModel: textUpTo(100).optional(),
});
