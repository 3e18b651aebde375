import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { daysInput, dimensionSchema, groupSchema, scopeInput } from './report.contract';

export const getSpendingContract = defineContract({
  name: 'get_spending',
  title: 'Get spending over time',
  description:
    'Returns charges less refunds for each day and group, largest group first. A range of more than 92 days comes by month.',
  scope: 'admin',
  input: z.strictObject({ ...scopeInput, ...daysInput, groupBy: dimensionSchema }),
  output: z.object({
    step: z.enum(['day', 'month']),
    periods: z.array(z.object(daysInput)),
    groups: z.array(
      groupSchema.extend({
        netCredits: z.int(),
        byPeriod: z.array(z.int()).describe('In the order of periods.'),
      }),
    ),
    netCredits: z.int(),
  }),
});
export type Spending = z.infer<typeof getSpendingContract.output>;
