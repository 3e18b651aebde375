import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { nameSchema, workspaceIdField } from '@/lib/platform/fields.contract';

export const renameWorkspaceContract = defineContract({
  name: 'rename_workspace',
  title: 'Rename a workspace',
  description: 'Changes the name that members, invitations and reports show.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ name: nameSchema, workspaceId: workspaceIdField }),
  output: z.object({}),
});
