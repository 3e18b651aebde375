import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { isAdministrator } from './authorize';
import { listWorkspacesContract } from './list-workspaces.contract';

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
