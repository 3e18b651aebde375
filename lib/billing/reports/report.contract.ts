import { z } from 'zod';
import { idSchema, textUpTo } from '@/lib/platform/fields.contract';
import { isTimeZone } from '@/lib/rules/calendar';

/** What spending can be split by, and the ledger's filter for each. */
export const DIMENSION_FILTERS = {
  workspace: 'workspaceId',
  member: 'userId',
  key: 'keyId',
  series: 'seriesId',
  model: 'model',
  provider: 'provider',
  jobKind: 'jobKind',
} as const;
export type Dimension = keyof typeof DIMENSION_FILTERS;
export const DIMENSIONS = Object.keys(DIMENSION_FILTERS) as Dimension[];
export const dimensionSchema = z.enum(DIMENSIONS);
/** Every transfer has a workspace, but only that of a job has these. */
export const JOB_DIMENSIONS = DIMENSIONS.filter((dimension) => dimension !== 'workspace');

/** Stands for the id of the key or the series of a job that has none. */
export const UNASSIGNED = 'unassigned';

const DAY_PROBLEM = 'must be a date such as 2026-12-31';
export const daySchema = z.iso.date(DAY_PROBLEM).startsWith('2', DAY_PROBLEM);

export const scopeInput = {
  workspaceId: idSchema.optional().describe('Default: all workspaces.'),
  timeZone: textUpTo(64)
    .refine(isTimeZone, 'must be an IANA time zone such as Europe/Paris')
    .default('UTC')
    .describe('The IANA time zone in which days and months begin.'),
};

export const daysInput = {
  from: daySchema.describe('The first day.'),
  to: daySchema.describe('The last day, which is included.'),
};

export const groupSchema = z.object({
  id: z.string().describe(`"${UNASSIGNED}" for jobs with no key or no series.`),
  label: z.string(),
  detail: z.string().optional().describe('Tells apart two groups of one name.'),
});
export type Group = z.infer<typeof groupSchema>;

export const figuresSchema = z.object({
  pictures: z.int().describe('How many were charged.'),
  chargedJobs: z.int().describe('Of every kind, pictures included. A free job is not charged.'),
  chargedCredits: z.int(),
  refundedCredits: z.int(),
  netCredits: z.int(),
  finishedJobs: z.int().describe('Delivered or failed. A clean cancellation is neither.'),
  failedJobs: z.int().describe('Write-offs included.'),
  writeOffs: z.int(),
  writeOffCredits: z.int().describe('The most that they would have been charged.'),
  reportedUsd: z.number().describe('From the usage that the provider reported.'),
  estimatedUsd: z.number().describe("The catalog's estimate, where the provider reported nothing."),
  unchargedUsd: z.number().describe('The part of both that went on jobs that failed.'),
});
export type Figures = z.infer<typeof figuresSchema>;

export const totalsSchema = groupSchema.extend(figuresSchema.shape);
export type Totals = z.infer<typeof totalsSchema>;

export const csvFileSchema = z.object({
  fileName: z.string(),
  csv: z.string().describe('Starts with a byte order mark. No text in it can run as a formula.'),
});
export type CsvFile = z.infer<typeof csvFileSchema>;
