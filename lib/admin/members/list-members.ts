import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { listMembersContract } from './list-members.contract';

export const listMembers = defineOperation(
  listMembersContract,
  async ({ db }: Platform, { caller }, input) => {
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const orderBy = { createdAt: 'asc' } as const;
    const members = await db.membership.findMany({
      where: { workspaceId },
      include: { user: true },
      orderBy,
    });
    const invitations = await db.invitation.findMany({
      where: { workspaceId, expiresAt: { gt: new Date() } },
      orderBy,
    });
    return {
      members: members.map(
        ({ userId, role, createdAt, user: { name, email, isAdministrator } }) => ({
          userId,
          name,
          email,
          isAdministrator,
          role: isAdministrator ? 'owner' : role,
          joinedAt: createdAt.toISOString(),
        }),
      ),
      invitations: invitations.map(({ id, email, role, expiresAt }) => ({
        invitationId: id,
        email,
        role,
        expiresAt: expiresAt.toISOString(),
      })),
    };
  },
);
