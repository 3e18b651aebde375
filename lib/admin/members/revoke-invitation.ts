import { managedBy } from '@/lib/accounts/workspaces';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { revokeInvitationContract } from './revoke-invitation.contract';

export const revokeInvitation = defineOperation(
  revokeInvitationContract,
  async ({ db }: Platform, { caller }, input) => {
    const { count } = await db.invitation.deleteMany({
      where: { id: input.invitationId, ...managedBy(caller) },
    });
    if (count === 0)
      throw new AppError(
        'not_found',
        `There is no invitation ${input.invitationId}. It may have been used.`,
      );
    return input;
  },
);
