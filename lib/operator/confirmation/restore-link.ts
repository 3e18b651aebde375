import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import { announceCancels } from '@/lib/jobs/state/cancel-jobs';
import type { Queries } from '@/lib/platform/database/connection';
import { newSecret, sha256 } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { AppError } from '@/lib/rules/errors';
import type { AccessExceptions, SuspendedAccess } from './confirm-studio.contract';
import { readSuspendedAccess, reinstateAccess, type Reinstated } from './suspended-access';

/**
 * At start: a new one-time link to confirm a restore, if one waits. No account can be trusted with
 * that, so it goes to whoever runs the studio.
 */
export async function prepareRestoreLink({ db, url }: Platform): Promise<string | null> {
  const token = newSecret();
  const { count } = await db.installation.updateMany({
    where: { restoredFrom: { not: null } },
    data: { restoreTokenHash: sha256(token) },
  });
  return count > 0 ? `${url}/restored?token=${token}` : null;
}

async function isCurrent(db: Queries, token: string): Promise<boolean> {
  return (await db.installation.count({ where: { restoreTokenHash: sha256(token) } })) > 0;
}

export type RestoreState = SuspendedAccess | 'wrong_token' | 'confirmed';

/** An administrator who is signed in has been reinstated at the terminal, and needs no token. */
export async function restoreState(
  db: Queries,
  token: string,
  isAdministrator = false,
): Promise<RestoreState> {
  if (isAdministrator || (await isCurrent(db, token)))
    return (await readSuspendedAccess(db)) ?? 'confirmed';
  return (await db.installation.findFirstOrThrow()).restoredFrom ? 'wrong_token' : 'confirmed';
}

export async function confirmWithToken(
  services: PurchaseServices,
  token: string,
  exceptions: AccessExceptions,
): Promise<Omit<Reinstated, 'jobs'>> {
  const { jobs, ...counts } = await services.db.$transaction(async (tx) => {
    const locked = await tx.$queryRaw<unknown[]>`
      SELECT 1 FROM "Installation" WHERE "restoreTokenHash" = ${sha256(token)} FOR NO KEY UPDATE`;
    if (locked.length > 0) return reinstateAccess(tx, exceptions);
    throw new AppError('forbidden', 'This link has been used, or a later start has replaced it.', {
      next: 'Sign in, or open the link that the studio printed at its latest start.',
    });
  });
  announceCancels(services, jobs);
  return counts;
}
