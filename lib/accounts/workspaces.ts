import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';

/** The workspace that an operation of scope `admin` acts on: the one named, or the caller's. */
export async function chosenWorkspace(
  db: Queries,
  caller: Caller,
  workspaceId?: string,
): Promise<string> {
  if (workspaceId === undefined) return caller.workspaceId;
  if (await db.workspace.findUnique({ where: { id: workspaceId } })) return workspaceId;
  throw new AppError('not_found', `There is no workspace ${workspaceId}.`);
}
