import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { pageInput, pageOutput, textUpTo, timeSchema } from '@/lib/platform/fields.contract';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';

export const listFlowsContract = defineContract({
  name: 'list_flows',
  title: 'List series',
  description:
    "Lists the workspace's series, newest first. A flowId is the seriesId of other tools. Free.",
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    query: textUpTo(MAX_NAME_LENGTH).optional().describe('Only series whose name contains this.'),
    status: z.enum(['active', 'archived', 'all']).default('active'),
    ...pageInput,
  }),
  output: z.object({
    flows: z.array(
      z.object({
        flowId: z.string(),
        name: z.string(),
        version: z.int(),
        archived: z.boolean(),
        characterCount: z.int(),
        coverUris: z.array(z.string()).describe('The first few kept pictures.'),
        updatedAt: timeSchema,
      }),
    ),
    ...pageOutput,
  }),
});
