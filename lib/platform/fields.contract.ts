import { z } from 'zod';
import { MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH } from './limits';

export const SCOPES = ['read', 'write', 'generate', 'admin'] as const;
export const scopeSchema = z.enum(SCOPES);
export type Scope = z.infer<typeof scopeSchema>;

export function textUpTo(length: number): z.ZodString {
  return z.string().max(length, `is over the limit of ${length.toLocaleString('en')} characters`);
}

export const idSchema = textUpTo(100).min(1, 'must not be empty');
/** An id of the caller's own choosing. */
export const labelSchema = textUpTo(128).min(1, 'must not be empty');
export const nameSchema = textUpTo(MAX_NAME_LENGTH).trim().min(1, 'must not be blank');
export const descriptionSchema = textUpTo(MAX_DESCRIPTION_LENGTH);
export const timeSchema = z.string().describe('ISO 8601, UTC.');

export const requestIdSchema = z
  .string()
  .regex(/^[a-z0-9-]{8,64}$/, 'must be 8 to 64 lower-case letters, digits or hyphens');

/** Under the 60 seconds after which MCP clients give up. */
export const DEFAULT_WAIT_SECONDS = 45;

export const waitSecondsSchema = z
  .number()
  .min(0)
  .max(600)
  .describe('How long to wait for the picture. The job goes on when the wait ends.');

export const pageInput = {
  limit: z.int().min(1).max(200).default(50).describe('The most entries to return.'),
  cursor: textUpTo(300).optional().describe('The nextCursor of the page before.'),
};

export const pageOutput = {
  nextCursor: z.string().optional().describe('Present when there is more: pass it as cursor.'),
};
