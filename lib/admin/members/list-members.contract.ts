import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { roleSchema, timeSchema, workspaceIdField } from '@/lib/platform/fields.contract';

export const listMembersContract = defineContract({
  name: 'list_members',
  title: 'List members',
  description: "Lists a workspace's members, and its invitations that can still be used.",
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ workspaceId: workspaceIdField }),
  output: z.object({
    members: z.array(
      z.object({
        userId: z.string(),
        name: z.string(),
        email: z.string(),
        role: roleSchema,
        isAdministrator: z.boolean(),
        joinedAt: timeSchema,
      }),
    ),
    invitations: z.array(
      z.object({
        invitationId: z.string(),
        email: z.string(),
        role: roleSchema,
        expiresAt: timeSchema,
      }),
    ),
  }),
});
