import { chosenWorkspace } from '@/lib/accounts/workspaces';
import { announceCancels } from '@/lib/jobs/cancel-jobs';
import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import { defineOperation } from '@/lib/platform/define-operation';
import { countCancelled, endMembership } from '../end-access';
import { requireOrdinaryMember } from './find-member';
import { removeMemberContract } from './remove-member.contract';

export const removeMember = defineOperation(
  removeMemberContract,
  async (services: PurchaseServices, { caller }, input) => {
    const { db } = services;
    const workspaceId = await chosenWorkspace(db, caller, input.workspaceId);
    const { userId } = input;
    const member = { workspaceId, userId };
    await requireOrdinaryMember(db, member);
    const jobs = await db.$transaction((tx) =>
      endMembership(tx, member, 'The member who asked for it was removed.'),
    );
    announceCancels(services, jobs);
    services.events.publish(workspaceId, { type: 'members' });
    return { userId, cancelledJobs: countCancelled(jobs) };
  },
);
