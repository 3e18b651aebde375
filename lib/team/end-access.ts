import { lapsed } from '@/lib/credits/budget-requests';
import { databaseTime } from '@/lib/credits/ledger';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { announceCancels, cancelJobs } from '@/lib/jobs/state/cancel-jobs';
import type { JobRow } from '@/lib/jobs/state/job-row';
import type { Queries } from '@/lib/platform/database/connection';

type Spender = { workspaceId: string } & ({ keyId: string } | { userId: string });

export const KEY_REVOKED = 'The key that asked for it was revoked.';

/** Cancels the jobs and closes the requests of a key, or of a member and all their keys. */
export async function stopSpending(
  tx: Queries,
  spender: Spender,
  message: string,
): Promise<JobRow[]> {
  const jobs = await cancelJobs(tx, spender, { code: 'access_revoked', message, byPerson: true });
  await closeRequests(tx, spender, message);
  return jobs;
}

export async function closeRequests(tx: Queries, spender: Spender, message: string): Promise<void> {
  await tx.budgetRequest.updateMany({
    where: { ...spender, status: 'pending' },
    data: lapsed(message),
  });
}

/** Revokes a key, or all of a member's keys, and removes their budgets. */
export async function revokeKeys(tx: Queries, spender: Spender): Promise<void> {
  const now = await databaseTime(tx);
  const { workspaceId } = spender;
  const keys = 'keyId' in spender ? { id: spender.keyId } : spender;
  await tx.apiKey.updateMany({ where: { ...keys, revokedAt: null }, data: { revokedAt: now } });
  await tx.budget.updateMany({
    where: { workspaceId, removedAt: null, OR: [spender, { key: keys }] },
    data: { removedAt: now },
  });
}

export async function endAccess(tx: Queries, spender: Spender, message: string): Promise<JobRow[]> {
  const jobs = await stopSpending(tx, spender, message);
  await revokeKeys(tx, spender);
  return jobs;
}

/** Ends all that lets a person, or anyone through them, into a workspace. */
export async function endMembership(
  tx: Queries,
  member: { workspaceId: string; userId: string },
  message: string,
): Promise<JobRow[]> {
  const { workspaceId, userId } = member;
  const jobs = await endAccess(tx, member, message);
  await tx.membership.deleteMany({ where: member });
  await tx.session.deleteMany({ where: member });
  await tx.invitation.deleteMany({ where: { workspaceId, invitedById: userId } });
  await tx.reviewLink.updateMany({
    where: { workspaceId, createdById: userId, revokedAt: null },
    data: { revokedAt: new Date() },
  });
  return jobs;
}

/** Revokes a key or a connection, and publishes the events for it. */
export async function endKey(
  services: PurchaseServices,
  key: { workspaceId: string; keyId: string },
  message: string,
): Promise<JobRow[]> {
  const jobs = await services.db.$transaction((tx) => endAccess(tx, key, message));
  announceCancels(services, jobs);
  // The key's budgets and pending requests ended with it.
  services.events.publish(key.workspaceId, { type: 'balance' });
  return jobs;
}

export function countCancelled(jobs: JobRow[]): number {
  return jobs.filter(({ status }) => status === 'cancelled').length;
}
