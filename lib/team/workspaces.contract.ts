import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { nameSchema, workspaceIdField } from '@/lib/platform/fields.contract';

export const createWorkspaceContract = defineContract({
  name: 'create_workspace',
  title: 'Create a workspace',
  description:
    'Creates a workspace with no credits. Its series, pictures and jobs are invisible to every other.',
  scope: 'admin',
  input: z.strictObject({ name: nameSchema }),
  output: z.object({ workspaceId: z.string() }),
});

export const renameWorkspaceContract = defineContract({
  name: 'rename_workspace',
  title: 'Rename a workspace',
  description: 'Changes the name that members, invitations and reports show.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ name: nameSchema, workspaceId: workspaceIdField }),
  output: z.object({}),
});
