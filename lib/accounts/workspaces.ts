import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/rules/errors';
import { isAdministrator } from './authorize';

/**
 * A filter for a row named by id alone: an administrator finds it anywhere, others in their
 * workspace.
 */
export function managedBy(caller: Caller): { workspaceId?: string } {
  return isAdministrator(caller) ? {} : { workspaceId: caller.workspaceId };
}

/** The workspace to act on: the caller's, or another that an administrator names. */
export async function chosenWorkspace(
  db: Queries,
  caller: Caller,
  workspaceId?: string,
): Promise<string> {
  if (workspaceId === undefined || workspaceId === caller.workspaceId) return caller.workspaceId;
  if (isAdministrator(caller) && (await db.workspace.count({ where: { id: workspaceId } })))
    return workspaceId;
  throw new AppError('not_found', `There is no workspace ${workspaceId}.`);
}
