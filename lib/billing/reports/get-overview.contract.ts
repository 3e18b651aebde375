import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { daysInput, figuresSchema, scopeInput, totalsSchema } from './report.contract';

export const BURN_DAYS = 7;

const forecastSchema = z.object({
  workspaceId: z.string(),
  name: z.string(),
  available: z.int(),
  held: z.int(),
  burnPerDay: z
    .number()
    .describe(
      `Over the last ${BURN_DAYS} days, or the days since its first charge if those are fewer.`,
    ),
  daysLeft: z.int().optional().describe('Whole days at that rate. Absent when nothing is spent.'),
});
export type WorkspaceForecast = z.infer<typeof forecastSchema>;

export const getOverviewContract = defineContract({
  name: 'get_overview',
  title: 'Get the credits overview',
  description:
    "Returns each workspace's balance, burn rate and days left as of now. For the given days, it returns the pictures kept, and the credits, failures and dollars of each provider and kind of job.",
  scope: 'admin',
  input: z.strictObject({ ...scopeInput, ...daysInput }),
  output: z.object({
    workspaces: z.array(forecastSchema),
    providers: z.array(totalsSchema),
    jobKinds: z.array(totalsSchema),
    total: figuresSchema,
    keptPictures: z
      .int()
      .describe('Charged in these days, and now a referenceImageUri in a series.'),
    creditsPerKeptPicture: z.number().optional().describe('Of the credits spent on pictures.'),
  }),
});
export type Overview = z.infer<typeof getOverviewContract.output>;
