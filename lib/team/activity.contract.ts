import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import {
  idSchema,
  pageInput,
  pageOutput,
  textUpTo,
  timeSchema,
} from '@/lib/platform/fields.contract';

export const doorSchema = z.enum(['browser', 'mcp', 'rest']);

export const listActivityContract = defineContract({
  name: 'list_activity',
  title: 'Read the activity log',
  description:
    "Lists who called what through which door, newest first. Inputs and results are never logged, and neither are a browser's reads.",
  scope: 'admin',
  input: z.strictObject({
    workspaceId: idSchema.optional().describe('Default: all workspaces.'),
    userId: idSchema.optional().describe("A member's own calls and those of their keys."),
    keyId: idSchema.optional(),
    door: doorSchema.optional(),
    operation: idSchema.optional(),
    // `conversationId` would be taken for the conversation that this call belongs to.
    conversation: textUpTo(200).min(1, 'must not be empty').optional(),
    errorsOnly: z.boolean().optional(),
    ...pageInput,
  }),
  output: z.object({
    entries: z.array(
      z.object({
        entryId: z.string(),
        createdAt: timeSchema,
        workspaceId: z.string(),
        workspaceName: z.string(),
        userId: z.string(),
        userName: z.string(),
        keyId: z.string().optional(),
        keyName: z.string().optional(),
        door: doorSchema,
        operation: z.string(),
        errorCode: z.string().optional(),
        context: z.string().optional().describe("The caller's own words, as are the next two."),
        llmModel: z.string().optional(),
        conversation: z.string().optional(),
      }),
    ),
    ...pageOutput,
  }),
});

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
