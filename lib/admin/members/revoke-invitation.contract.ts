import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { idSchema } from '@/lib/platform/fields.contract';

export const revokeInvitationContract = defineContract({
  name: 'revoke_invitation',
  title: 'Withdraw an invitation',
  description: 'Makes an invitation link stop working.',
  scope: 'admin',
  orRole: 'owner',
  input: z.strictObject({ invitationId: idSchema }),
  output: z.object({ invitationId: z.string() }),
});
