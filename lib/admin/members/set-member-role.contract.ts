import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, roleSchema, workspaceIdField } from '@/lib/platform/fields.contract';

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
