import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, roleSchema, timeSchema, workspaceIdField } from '@/lib/platform/fields.contract';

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

export const setMemberRoleContract = defineContract({
  name: 'set_member_role',
  title: "Change a member's role",
  description:
    "An owner also manages members, budgets and approvals; an editor edits and buys; a viewer reads. The member's keys follow at once, and a new viewer's queued jobs are cancelled.",
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ userId: idSchema, role: roleSchema, workspaceId: workspaceIdField }),
  output: z.object({ userId: z.string(), role: roleSchema }),
});

export const removeMemberContract = defineContract({
  name: 'remove_member',
  title: 'Remove a member',
  description:
    "Ends a member's sessions and keys in the workspace at once, withdraws their invitations, cancels their queued jobs and returns those credits. What they made stays.",
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ userId: idSchema, workspaceId: workspaceIdField }),
  output: z.object({ userId: z.string(), cancelledJobs: z.int() }),
});

export const setAdministratorContract = defineContract({
  name: 'set_administrator',
  title: 'Make or unmake an administrator',
  description:
    'An administrator runs the installation and is an owner of every workspace. Someone who stops being one keeps the roles that they have as a member. The last administrator always stays.',
  scope: 'admin',
  personOnly: true,
  input: z.strictObject({ userId: idSchema, isAdministrator: z.boolean() }),
  output: z.object({ userId: z.string(), isAdministrator: z.boolean() }),
});
