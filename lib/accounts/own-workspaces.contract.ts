import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, roleSchema } from '@/lib/platform/fields.contract';

export const listWorkspacesContract = defineContract({
  name: 'list_workspaces',
  title: 'List workspaces',
  description:
    'Lists the workspaces that the caller can open, with their credits: for an administrator, all.',
  scope: 'admin',
  orRole: 'viewer',
  input: z.strictObject({}),
  output: z.object({
    isAdministrator: z.boolean(),
    workspaces: z.array(
      z.object({
        workspaceId: z.string(),
        name: z.string(),
        role: roleSchema,
        available: z.int(),
        held: z.int(),
        spent: z.int(),
      }),
    ),
  }),
});

export const switchWorkspaceContract = defineContract({
  name: 'switch_workspace',
  title: 'Open another workspace',
  description: "Moves the browser's session to another of the person's workspaces.",
  scope: 'read',
  personOnly: true,
  input: z.strictObject({ workspaceId: idSchema }),
  output: z.object({ workspaceId: z.string() }),
});
