import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { timeSchema } from '@/lib/platform/fields.contract';
import {
  csvFileSchema,
  dimensionSchema,
  figuresSchema,
  scopeInput,
  totalsSchema,
} from './report.contract';

export const monthSchema = z
  .string()
  .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'must be a month such as 2026-12');

const statementInput = z.strictObject({ ...scopeInput, month: monthSchema });
export type StatementInput = z.output<typeof statementInput>;

const positionSchema = z.object({
  balance: z.int().describe('Available plus held credits.'),
  held: z.int(),
});

const statementSchema = z.object({
  month: z.string(),
  timeZone: z.string(),
  workspaceName: z.string().optional().describe('Absent for all workspaces.'),
  startsAt: timeSchema,
  endsAt: timeSchema.describe('The first moment of the next month, in UTC.'),
  preparedAt: timeSchema,
  opening: positionSchema,
  granted: z.int(),
  revoked: z.int(),
  charged: z.int(),
  refunded: z.int(),
  closing: positionSchema,
  total: figuresSchema,
  breakdowns: z.array(z.object({ dimension: dimensionSchema, rows: z.array(totalsSchema) })),
});
export type Statement = z.infer<typeof statementSchema>;

/** How to read a statement. The page and the file both carry these. */
export const STATEMENT_NOTES = [
  'A balance includes credits held for jobs under way. They leave it only when the result is delivered and charged. A job that is priced by use, such as speech, is charged for what it used, and the rest of its hold is released.',
  'A job with a price of 0 moves no credits, and is not counted among the charged ones.',
  'A charge or a refund counts in the month in which it was made, so a refund may be for an earlier month’s charge.',
  'A write-off is a job whose outcome stayed unknown or whose result was lost. It is not charged and leaves the balance as it was, but the provider may have billed it.',
  'Dollars count in the month in which the request was sent, failed and written-off ones included. Reported dollars come from the provider’s own usage figures, and estimated ones from the catalog. A request with no outcome yet is added when it has one.',
  'Unassigned is what was bought without an agent key, or outside any series.',
];

export const getStatementContract = defineContract({
  name: 'get_statement',
  title: 'Get a monthly statement',
  description:
    "Returns a month's opening and closing balance, the movements between them, and credits, write-offs and dollars by provider, member, key and series, and by kind of job if not all were pictures.",
  scope: 'admin',
  input: statementInput,
  output: statementSchema,
});

export const getStatementCsvContract = defineContract({
  name: 'get_statement_csv',
  title: 'Export a monthly statement',
  description: 'Returns what get_statement does, as CSV.',
  scope: 'admin',
  input: statementInput,
  output: csvFileSchema,
});
