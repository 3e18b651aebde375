import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

const namedSchema = z.array(z.object({ id: z.string(), name: z.string() }));

export const listActivityFiltersContract = defineContract({
  name: 'list_activity_filters',
  title: "List the activity log's filters",
  description:
    'Lists the members, keys and operations that occur in the activity log, also removed members and revoked keys.',
  scope: 'admin',
  input: z.strictObject({ workspaceId: idSchema.optional().describe('Default: all workspaces.') }),
  output: z.object({ members: namedSchema, keys: namedSchema, operations: z.array(z.string()) }),
});
