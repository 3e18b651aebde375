import type { Queries } from '@/lib/platform/database/connection';
import { readRole } from './authorize';

/** What a screen's address names. */
export type LinkTarget = { workspaceId: string } | { flowId: string } | { jobId: string };

function findOwner(db: Queries, target: LinkTarget): Promise<{ workspaceId: string } | null> {
  const select = { workspaceId: true };
  if ('flowId' in target) return db.flow.findUnique({ where: { id: target.flowId }, select });
  if ('jobId' in target) return db.job.findUnique({ where: { id: target.jobId }, select });
  return db.wallet.findUnique({ where: { workspaceId: target.workspaceId }, select });
}

/** The workspace that a link is for. Null if there is none, or if the person cannot open it. */
export async function linkedWorkspace(
  db: Queries,
  userId: string,
  target: LinkTarget,
): Promise<string | null> {
  // An address can hold anything, such as a NUL, which the database refuses.
  if (!Object.values(target).every((id) => /^\w+$/.test(id))) return null;
  const owner = await findOwner(db, target);
  return owner && (await readRole(db, userId, owner.workspaceId)) && owner.workspaceId;
}
