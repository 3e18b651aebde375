import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { announceCancels } from '@/lib/jobs/cancel-jobs';
import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { stopSpending } from '../end-access';
import { requireOrdinaryMember } from './find-member';
import { setMemberRoleContract } from './set-member-role.contract';

export const setMemberRole = defineOperation(
  setMemberRoleContract,
  async (services: PurchaseServices, { caller }, input) => {
    const { db } = services;
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const { userId, role } = input;
    const member = { workspaceId, userId };
    await requireOrdinaryMember(db, member);
    const jobs = await db.$transaction(async (tx) => {
      const stopped =
        role === 'viewer'
          ? await stopSpending(tx, member, 'The member who asked for it can no longer buy.')
          : [];
      await tx.membership.updateMany({ where: member, data: { role } });
      // Or a link made beforehand would let them back in as an owner.
      if (role !== 'owner')
        await tx.invitation.deleteMany({ where: { workspaceId, invitedById: userId } });
      return stopped;
    });
    announceCancels(services, jobs);
    services.events.publish(workspaceId, { type: 'members' });
    return { userId, role };
  },
);
