import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { Queries } from '@/lib/platform/database/connection';
import { keepSweeping } from '@/lib/platform/sweep';
import { OPEN_STATUSES } from '@/lib/rules/job-status';
import { endKey } from '@/lib/team/end-access';
import type { Prisma } from '@/prisma/client/client';

/** Time to sign in and answer. A client that has no token after as long again never came back. */
export const REQUEST_SECONDS = 30 * 60;

/** Whether somebody has allowed this client, so that it is no stranger. */
export async function isConnected(db: Queries, clientId: string): Promise<boolean> {
  return (await db.apiKey.count({ where: { clientId, revokedAt: null } })) > 0;
}

export async function endConnections(
  services: PurchaseServices,
  which: Prisma.ApiKeyWhereInput,
): Promise<void> {
  const connections = await services.db.apiKey.findMany({
    where: { ...which, clientId: { not: null }, revokedAt: null },
  });
  for (const { workspaceId, id: keyId } of connections)
    await endKey(services, { workspaceId, keyId }, 'The connection that asked for it has ended.');
}

const IDLE = { jobs: { none: { status: { in: [...OPEN_STATUSES] } } } };

/**
 * For a refresh token that was used twice. That is far more often a second session of the same
 * client than a thief, so the work that was ordered goes on, and the connection ends after it.
 */
export async function withdrawTokens(services: PurchaseServices, keyId: string): Promise<void> {
  // Delete the grant first: a concurrent refresh checks for it after storing its token.
  await services.db.oAuthRecord.deleteMany({ where: { keyId, kind: 'Grant' } });
  await services.db.oAuthRecord.deleteMany({ where: { keyId } });
  await endConnections(services, { id: keyId, ...IDLE });
}

/** Removes what has expired, and ends the connections that no token and no work is left for. */
export async function removeExpired(services: PurchaseServices): Promise<void> {
  const now = new Date();
  await endConnections(services, {
    createdAt: { lt: new Date(now.getTime() - REQUEST_SECONDS * 1000) },
    oauthRecords: { none: { kind: { not: 'Grant' }, expiresAt: { gt: now } } },
    ...IDLE,
  });
  await services.db.oAuthRecord.deleteMany({
    where: { OR: [{ expiresAt: { lte: now } }, { key: { revokedAt: { not: null } } }] },
  });
}

export function sweepConnections(services: PurchaseServices): Promise<void> {
  return keepSweeping(services.closing, 'OAuth tokens', () => removeExpired(services));
}
