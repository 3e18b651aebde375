import { defineOperation } from '@/lib/platform/define-operation';
import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { readStanding } from './authorize';
import { switchWorkspaceContract } from './switch-workspace.contract';

export const switchWorkspace = defineOperation(
  switchWorkspaceContract,
  async ({ db }: Platform, { caller }, { workspaceId }) => {
    const exists = await db.workspace.count({ where: { id: workspaceId } });
    if (!exists || !(await readStanding(db, caller.userId, workspaceId)))
      throw new AppError('not_found', `There is no workspace ${workspaceId}.`);
    await db.session.updateMany({ where: { id: caller.sessionId ?? '' }, data: { workspaceId } });
    return { workspaceId };
  },
);
