import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { AppError } from '@/lib/rules/errors';
import { isAdministrator, readRole } from './authorize';
import { listWorkspacesContract, switchWorkspaceContract } from './own-workspaces.contract';

export const listWorkspaces = defineOperation(
  listWorkspacesContract,
  async ({ db }: Platform, { caller }) => {
    const { userId } = caller;
    const wallets = await db.wallet.findMany({
      where: isAdministrator(caller) ? {} : { workspace: { memberships: { some: { userId } } } },
      include: { workspace: { include: { memberships: { where: { userId } } } } },
      orderBy: { workspace: { createdAt: 'asc' } },
    });
    return {
      isAdministrator: isAdministrator(caller),
      workspaces: wallets.map(({ workspace: { name, memberships }, ...wallet }) => ({
        ...wallet,
        name,
        role: (!isAdministrator(caller) && memberships[0]?.role) || 'owner',
      })),
    };
  },
);

export const switchWorkspace = defineOperation(
  switchWorkspaceContract,
  async ({ db }: Platform, { caller }, { workspaceId }) => {
    const exists = await db.workspace.count({ where: { id: workspaceId } });
    if (!exists || !(await readRole(db, caller.userId, workspaceId)))
      throw new AppError('not_found', `There is no workspace ${workspaceId}.`);
    await db.session.updateMany({ where: { id: caller.sessionId ?? '' }, data: { workspaceId } });
    return { workspaceId };
  },
);
