import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import {
  idSchema,
  pageInput,
  pageOutput,
  rangeInput,
  timeSchema,
} from '@/lib/platform/fields.contract';

export const chargeGroupSchema = z.enum([
  'series',
  'member',
  'key',
  'model',
  'provider',
  'work',
  'day',
  'jobKind',
]);

const chargeSchema = z.object({
  label: z.string().describe("The job's title, or the group's name."),
  credits: z.int().describe('Negative for a refund.'),
  id: z.string().optional().describe('Of a group; absent for what is unassigned.'),
  chargedJobs: z.int().optional().describe('In a group.'),
  pictures: z.int().optional().describe('Among those.'),
  number: z.int().optional().describe('Of a charge or a refund: its entry in the ledger.'),
  kind: z.enum(['charge', 'refund']).optional(),
  at: timeSchema.optional(),
  jobId: z.string().optional(),
  jobKind: z.string().optional(),
  workId: z.string().optional(),
  requestId: z.string().optional(),
  model: z.string().optional(),
  seriesId: z.string().optional(),
  seriesName: z.string().optional(),
  boughtBy: z.string().optional(),
  resultUri: z.string().optional(),
  imageUri: z.string().optional().describe('The result, if it is a picture.'),
  reason: z.string().optional().describe('Of a refund.'),
});
export type Charge = z.infer<typeof chargeSchema>;

export const listChargesContract = defineContract({
  name: 'list_charges',
  title: 'List charges',
  description:
    'Lists each charge and refund with its job and result, newest first, or their sums by group, largest first. Free. totalCredits covers every page. For open holds, see get_balance.',
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    ...rangeInput,
    seriesId: idSchema.optional().describe('From list_flows.'),
    workId: idSchema.optional().describe('From any of its jobs.'),
    groupBy: chargeGroupSchema.optional(),
    ...pageInput,
  }),
  output: z.object({ charges: z.array(chargeSchema), totalCredits: z.int(), ...pageOutput }),
});
