import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema, workspaceIdField } from '@/lib/platform/fields.contract';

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
