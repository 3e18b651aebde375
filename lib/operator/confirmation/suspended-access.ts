import type { JobRow } from '@/lib/jobs/state/job-row';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError, invalidField } from '@/lib/rules/errors';
import { endAccess, endMembership } from '@/lib/team/end-access';
import type { AccessExceptions, SuspendedAccess } from './confirm-studio.contract';

const LEFT_OUT = 'The access that asked for it was not confirmed after a restore.';

const SUSPENDED_PEOPLE = { suspended: true, memberships: { some: {} } };
const SUSPENDED_KEYS = { suspended: true, revokedAt: null };

/** Any person, password or key of a backup may have been withdrawn since it was taken. */
export async function suspendAccess(tx: Queries, takenAt: Date): Promise<void> {
  const { count } = await tx.user.updateMany({ data: { suspended: true } });
  await tx.apiKey.updateMany({ where: { revokedAt: null }, data: { suspended: true } });
  if (count === 0) return;
  // If the backup was itself of an unconfirmed restore, its access is as old as that one's.
  await tx.installation.updateMany({
    where: { restoredFrom: null },
    data: { restoredFrom: takenAt },
  });
}

/** Null unless a restore awaits confirmation. */
export async function readSuspendedAccess(db: Queries): Promise<SuspendedAccess | null> {
  const { restoredFrom } = await db.installation.findFirstOrThrow();
  if (!restoredFrom) return null;
  const people = await db.user.findMany({
    where: SUSPENDED_PEOPLE,
    include: { memberships: { include: { workspace: true }, orderBy: { createdAt: 'asc' } } },
    orderBy: [{ isAdministrator: 'desc' }, { email: 'asc' }],
  });
  const keys = await db.apiKey.findMany({
    where: SUSPENDED_KEYS,
    include: { workspace: true, user: true },
    orderBy: [{ workspaceId: 'asc' }, { createdAt: 'asc' }],
  });
  return {
    restoredFrom: restoredFrom.toISOString(),
    people: people.map(({ id, name, email, isAdministrator, memberships, passwordHash }) => ({
      userId: id,
      name,
      email,
      roles: isAdministrator
        ? ['administrator']
        : memberships.map(({ role, workspace }) => `${role} in ${workspace.name}`),
      hasPassword: passwordHash !== null,
    })),
    keys: keys.map(({ id, userId, name, lastFour, user, workspace }) => ({
      keyId: id,
      userId,
      name,
      lastFour,
      holder: `${user.email}, in ${workspace.name}`,
    })),
  };
}

/** A mistyped id would otherwise reinstate the very access that was meant to end. */
function requireSuspended(field: string, named: string[], suspended: string[]): void {
  const stranger = named.find((id) => !suspended.includes(id));
  if (stranger) throw invalidField(field, `${stranger} is not suspended`);
}

/**
 * A repeated confirmation finds its exceptions applied. If someone else confirmed first, they may
 * not be.
 */
async function requireEnded(tx: Queries, exceptions: AccessExceptions): Promise<void> {
  const { removeUserIds, clearPasswordUserIds, revokeKeyIds } = exceptions;
  const working = [
    await tx.membership.count({ where: { userId: { in: removeUserIds } } }),
    await tx.user.count({
      where: { id: { in: clearPasswordUserIds }, passwordHash: { not: null } },
    }),
    await tx.apiKey.count({ where: { id: { in: revokeKeyIds }, revokedAt: null } }),
  ];
  if (working.every((count) => count === 0)) return;
  throw new AppError(
    'invalid_input',
    'No restore awaits confirmation, so the access named works.',
    {
      next: 'Remove those members, and revoke those keys, in the usual way.',
    },
  );
}

async function applyExceptions(tx: Queries, exceptions: AccessExceptions): Promise<JobRow[]> {
  const { removeUserIds, clearPasswordUserIds, revokeKeyIds } = exceptions;
  await tx.user.updateMany({
    where: { id: { in: [...clearPasswordUserIds, ...removeUserIds] } },
    data: { passwordHash: null },
  });
  await tx.user.updateMany({
    where: { id: { in: removeUserIds } },
    data: { isAdministrator: false },
  });
  if ((await tx.user.count({ where: { isAdministrator: true } })) === 0) {
    throw new AppError('forbidden', 'The last administrator cannot be removed.', {
      next: 'Keep one, without the old password if need be.',
    });
  }
  const jobs: JobRow[] = [];
  // Every workspace, since an administrator can have keys where they are no member.
  const workspaces = await tx.workspace.findMany({
    include: { apiKeys: { where: { id: { in: revokeKeyIds } } } },
    orderBy: { id: 'asc' },
  });
  for (const { id: workspaceId, apiKeys } of workspaces) {
    for (const userId of removeUserIds)
      jobs.push(...(await endMembership(tx, { workspaceId, userId }, LEFT_OUT)));
    for (const { id: keyId } of apiKeys)
      jobs.push(...(await endAccess(tx, { workspaceId, keyId }, LEFT_OUT)));
  }
  return jobs;
}

export interface Reinstated {
  reinstatedPeople: number;
  reinstatedKeys: number;
  /** The jobs of those who were left out, for `announceCancels`. */
  jobs: JobRow[];
}

export const NOTHING_REINSTATED: Reinstated = { reinstatedPeople: 0, reinstatedKeys: 0, jobs: [] };

/** Ends the access that is excepted, and lets the rest work again. Lock the installation first. */
export async function reinstateAccess(
  tx: Queries,
  exceptions: AccessExceptions,
): Promise<Reinstated> {
  const suspended = await readSuspendedAccess(tx);
  if (!suspended) {
    await requireEnded(tx, exceptions);
    return NOTHING_REINSTATED;
  }
  const userIds = suspended.people.map(({ userId }) => userId);
  const keyIds = suspended.keys.map(({ keyId }) => keyId);
  requireSuspended('removeUserIds', exceptions.removeUserIds, userIds);
  requireSuspended('clearPasswordUserIds', exceptions.clearPasswordUserIds, userIds);
  requireSuspended('revokeKeyIds', exceptions.revokeKeyIds, keyIds);
  const jobs = await applyExceptions(tx, exceptions);
  const reinstatedPeople = await tx.user.count({ where: SUSPENDED_PEOPLE });
  const reinstatedKeys = await tx.apiKey.count({ where: SUSPENDED_KEYS });
  await tx.user.updateMany({ data: { suspended: false } });
  await tx.apiKey.updateMany({ data: { suspended: false } });
  await tx.installation.updateMany({ data: { restoredFrom: null, restoreTokenHash: null } });
  return { reinstatedPeople, reinstatedKeys, jobs };
}
