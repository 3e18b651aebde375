import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import {
  emailSchema,
  idSchema,
  roleSchema,
  timeSchema,
  workspaceIdField,
} from '@/lib/platform/fields.contract';

export const inviteMemberContract = defineContract({
  name: 'invite_member',
  title: 'Invite a member',
  description:
    'Makes a link with which one person can join, once, within seven days. The studio sends no mail: pass the link on yourself. It is returned once, and replaces an earlier one for that address.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ email: emailSchema, role: roleSchema, workspaceId: workspaceIdField }),
  output: z.object({ invitationId: z.string(), inviteUrl: z.string(), expiresAt: timeSchema }),
});

export const revokeInvitationContract = defineContract({
  name: 'revoke_invitation',
  title: 'Withdraw an invitation',
  description: 'Makes an invitation link stop working.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ invitationId: idSchema }),
  output: z.object({ invitationId: z.string() }),
});
