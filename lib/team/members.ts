import { chosenWorkspace } from '@/lib/accounts/workspaces';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { announceCancels } from '@/lib/jobs/state/cancel-jobs';
import type { JobRow } from '@/lib/jobs/state/job-row';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { AppError } from '@/lib/rules/errors';
import { countCancelled, endMembership, stopSpending } from './end-access';
import {
  listMembersContract,
  removeMemberContract,
  setAdministratorContract,
  setMemberRoleContract,
} from './members.contract';

const STEPPED_DOWN = 'The person who asked for it is no longer an administrator.';

/** A member whose role can be changed or ended. An administrator would still get into every workspace. */
async function requireOrdinaryMember(
  db: Queries,
  member: { workspaceId: string; userId: string },
): Promise<void> {
  const membership = await db.membership.findUnique({
    where: { userId_workspaceId: member },
    include: { user: true },
  });
  if (!membership) throw new AppError('not_found', `The workspace has no member ${member.userId}.`);
  if (membership.user.isAdministrator) {
    throw new AppError(
      'forbidden',
      `${membership.user.name} is an administrator, and so an owner of every workspace.`,
      {
        next: 'Another administrator must take that away first. The last administrator always stays.',
      },
    );
  }
}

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
      // Otherwise an invitation that they made earlier would let them back in as an owner.
      if (role !== 'owner')
        await tx.invitation.deleteMany({ where: { workspaceId, invitedById: userId } });
      return stopped;
    });
    announceCancels(services, jobs);
    services.events.publish(workspaceId, { type: 'members' });
    return { userId, role };
  },
);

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
      // Without the lock, two administrators could remove each other at the same moment.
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
