import { z } from 'zod';
import { timeSchema } from '@/lib/platform/fields.contract';

export const pauseCauseSchema = z.enum([
  'rate_limit',
  'busy',
  'unreachable',
  'failing',
  'account',
  'storage',
]);
export type PauseCause = z.infer<typeof pauseCauseSchema>;

export const pauseSchema = z.object({
  provider: z.string().describe('With a named account, as in compatible:voices.'),
  kind: z.string().optional().describe('The kind of job that waits. Absent if all do.'),
  reason: z.string(),
  manual: z.boolean().describe('An administrator paused it, and only one can resume it.'),
  cause: pauseCauseSchema
    .optional()
    .describe("Why the studio paused it. 'account' and 'storage' need an administrator."),
  retryAt: timeSchema
    .optional()
    .describe('When one job is next let through, to see whether it works again.'),
});
export type Pause = z.infer<typeof pauseSchema>;
