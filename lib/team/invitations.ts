import { normaliseEmail } from '@/lib/accounts/addresses';
import { chosenWorkspace, managedBy } from '@/lib/accounts/workspaces';
import { defineOperation } from '@/lib/platform/define-operation';
import { newId, newSecret, sha256 } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { inviteMemberContract, revokeInvitationContract } from './invitations.contract';

const VALID_MS = 7 * 86_400_000;

export const inviteMember = defineOperation(
  inviteMemberContract,
  async ({ db, url }: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const email = normaliseEmail(input.email);
    if (await db.membership.count({ where: { workspaceId, user: { email } } }))
      throw invalidField('email', 'is the address of someone who is a member already');
    const token = newSecret();
    const expiresAt = new Date(Date.now() + VALID_MS);
    const row = {
      id: newId('invitation'),
      workspaceId,
      email,
      role: input.role,
      tokenHash: sha256(token),
      invitedById: caller.userId,
      expiresAt,
    };
    await db.invitation.upsert({
      where: { workspaceId_email: { workspaceId, email } },
      create: row,
      update: row,
    });
    return {
      invitationId: row.id,
      inviteUrl: `${url}/invite?token=${token}`,
      expiresAt: expiresAt.toISOString(),
    };
  },
);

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
