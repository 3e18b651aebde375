import { requirePerson } from '@/lib/accounts/reset-password';
import type { JobRow } from '@/lib/jobs/state/job-row';
import type { Database } from '@/lib/platform/database/connection';
import { endAccess, KEY_REVOKED } from './end-access';

export interface HeldKey {
  keyId: string;
  workspaceId: string;
  workspaceName: string;
  name: string;
  /** Empty for a connection. */
  lastFour: string;
  lastUsedAt?: string;
}

/** The keys and connections that a person has made, in every workspace. A new password ends none. */
export async function listKeysOf(db: Database, email: string): Promise<HeldKey[]> {
  const keys = await db.apiKey.findMany({
    where: { userId: (await requirePerson(db, email)).id, revokedAt: null },
    include: { workspace: true },
    orderBy: [{ workspaceId: 'asc' }, { createdAt: 'asc' }],
  });
  return keys.map(({ id, workspace, name, lastFour, lastUsedAt }) => ({
    keyId: id,
    workspaceId: workspace.id,
    workspaceName: workspace.name,
    name,
    lastFour,
    lastUsedAt: lastUsedAt?.toISOString(),
  }));
}

/** Returns the jobs that it cancelled, for `announceCancels`. */
export async function revokeKeysOf(db: Database, email: string): Promise<JobRow[]> {
  const keys = await listKeysOf(db, email);
  return db.$transaction(async (tx) => {
    const jobs: JobRow[] = [];
    for (const { workspaceId, keyId } of keys)
      jobs.push(...(await endAccess(tx, { workspaceId, keyId }, KEY_REVOKED)));
    return jobs;
  });
}
