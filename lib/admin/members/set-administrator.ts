import { announceCancels } from '@/lib/jobs/cancel-jobs';
import type { PurchaseServices } from '@/lib/jobs/dispatcher';
import type { JobRow } from '@/lib/jobs/job-row';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import { endMembership, stopSpending } from '../end-access';
import { setAdministratorContract } from './set-administrator.contract';

const STEPPED_DOWN = 'The person who asked for it is no longer an administrator.';

/** Ends what the person could do only as an administrator. */
async function stepDown(tx: Queries, userId: string): Promise<JobRow[]> {
  await tx.invitation.deleteMany({ where: { invitedById: userId } });
  const workspaces = await tx.workspace.findMany({
    where: { memberships: { none: { userId, role: { not: 'viewer' } } } },
    include: { memberships: { where: { userId } } },
    orderBy: { id: 'asc' },
  });
  const jobs: JobRow[] = [];
  for (const { id: workspaceId, memberships } of workspaces) {
    const end = memberships.length > 0 ? stopSpending : endMembership;
    jobs.push(...(await end(tx, { workspaceId, userId }, STEPPED_DOWN)));
  }
  return jobs;
}

export const setAdministrator = defineOperation(
  setAdministratorContract,
  async (services: PurchaseServices, { caller }, input) => {
    const { userId: id, isAdministrator } = input;
    const jobs = await services.db.$transaction(async (tx) => {
      // Or two administrators could remove each other at the same moment.
      await tx.$executeRaw`SELECT FROM "Installation" FOR NO KEY UPDATE`;
      if (!(await tx.user.count({ where: { id: caller.userId, isAdministrator: true } })))
        throw new AppError('forbidden', 'You are no longer an administrator.');
      const user = await tx.user.findFirst({ where: { id, memberships: { some: {} } } });
      if (!user) throw new AppError('not_found', `There is no member ${id}.`);
      await tx.user.update({ where: { id }, data: { isAdministrator } });
      if ((await tx.user.count({ where: { isAdministrator: true } })) === 0) {
        throw new AppError('forbidden', 'The last administrator cannot be removed.', {
          next: 'Make someone else an administrator first.',
        });
      }
      return user.isAdministrator && !isAdministrator ? stepDown(tx, id) : [];
    });
    announceCancels(services, jobs);
    for (const workspace of await services.db.workspace.findMany({ select: { id: true } }))
      services.events.publish(workspace.id, { type: 'members' });
    return input;
  },
);
