import { z } from 'zod';
import { defineContract, READ_ONLY } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';
import { flowSchema } from './flow.contract';

export const getFlowContract = defineContract({
  name: 'get_flow',
  title: 'Read a series',
  description:
    'Reads one series: its style, characters, locations and props with their ids and kept pictures, and its list of episodes. Free. Pass its version to save_flow as baseVersion.',
  scope: 'read',
  mcp: READ_ONLY,
  input: z.strictObject({
    flowId: idSchema.describe('From list_flows or save_flow.'),
    version: z.int32().min(1).optional().describe('An earlier version. Default: the newest.'),
  }),
  output: flowSchema,
});
